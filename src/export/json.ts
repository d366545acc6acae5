import type { FlatGrid } from '../engine/grid';
import { jsonPieces } from '../format/write';
import { inChunks } from './chunks';
import { type Exporter, framesOf } from './clip';

/** `grid` is the first frame, and `frames` are those generated from it, as a queue would get them. */
export const json: Exporter = {
  limits: () => ({ frames: 1_000_001, cells: 25_000_000 }),

  *write({ run, from, to }) {
    // The closing brace is cut off below, so that the grids can be streamed into the same object.
    const fields = JSON.stringify({ ...(run.outcome ?? { stop: run.stop }), from, to });
    let last = run.frame(from);
    yield* prefixedGrid(`${fields.slice(0, -1)},\n"grid":`, last);
    yield ',\n"frames":[';
    for (const [step, frame] of framesOf({ run, from: from + 1, to })) {
      yield* prefixedGrid(step > from + 1 ? ',\n' : '\n', frame);
      last = frame;
    }
    yield* prefixedGrid('],\n"last":', last);
    yield '}\n';
  },
};

function prefixedGrid(opening: string, grid: FlatGrid): Generator<string> {
  return inChunks([opening], jsonPieces(grid));
}
