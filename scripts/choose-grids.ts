// Writes the checker's own grids. Run it with `npm run grids` after changing how they are chosen.
import { writeFileSync } from 'node:fs';
import { chooseStandardGrids } from '../src/check/judging/choose-grids';
import { STOP_RULES } from '../src/engine/outcome';

const asText = (grid: number[][]) => grid.map((row) => row.join(' ')).join('/');
const grids = STOP_RULES.map((stop) => [stop, chooseStandardGrids(stop).map(asText)]);
writeFileSync(
  'src/check/judging/standard-grids.json',
  `${JSON.stringify(Object.fromEntries(grids), null, 2)}\n`,
);
