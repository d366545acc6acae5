import { writeGrid } from '../format/write';
import { type Exporter, framesOf, stepTitle } from './clip';

export const text: Exporter = {
  limits: () => ({ frames: 100_000, cells: 5_000_000 }),

  *write(clip) {
    for (const [step, grid] of framesOf(clip)) {
      yield `${stepTitle(step)}\n${writeGrid(grid, 'table')}\n`;
    }
    yield `${clip.run.summary}\n`;
  },
};
