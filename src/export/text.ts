import { piecesOf, settingOf } from '../format/write';
import { inChunks } from './chunks';
import { type Clip, type Exporter, framesOf, stepTitle } from './clip';

export const text: Exporter = {
  limits: () => ({ frames: 100_000, cells: 5_000_000 }),

  write: (clip) => inChunks(piecesOfRun(clip)),
};

function* piecesOfRun(clip: Clip): Generator<string> {
  for (const [step, grid] of framesOf(clip)) {
    yield `${stepTitle(step)}\n`;
    yield* piecesOf(grid, settingOf(grid, 'table'));
    yield '\n';
  }
  yield `${clip.run.summary}\n`;
}
