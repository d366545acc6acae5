import { gridPieces, chooseStyle } from '../format/write';
import { inChunks } from './chunks';
import { type Exporter, framesOf, stepTitle } from './clip';

export const text: Exporter = {
  limits: () => ({ frames: 100_000, cells: 5_000_000 }),

  *write(clip) {
    let gap = '';
    for (const [step, grid] of framesOf(clip)) {
      yield `${gap}${stepTitle(step)}\n`;
      yield* inChunks(gridPieces(grid, chooseStyle(grid, 'table')));
      gap = '\n';
    }
    yield `\n${clip.run.summary}\n`;
  },
};
