import { jsonPieces } from '../format/write';
import { inChunks } from './chunks';
import { type Clip, type Exporter, framesOf } from './clip';

/** `grid` is the first frame, and `frames` are those generated from it, as a queue would get them. */
export const json: Exporter = {
  limits: () => ({ frames: 1_000_001, cells: 25_000_000 }),

  write: (clip) => inChunks(piecesOfRun(clip)),
};

function* piecesOfRun({ run, from, to }: Clip): Generator<string> {
  const fields = JSON.stringify({ ...(run.outcome ?? { stop: run.stop }), from, to });
  let last = run.frame(from);
  yield `${fields.slice(0, -1)},\n"grid":`;
  yield* jsonPieces(last);
  yield ',\n"frames":[';
  for (const [step, frame] of framesOf({ run, from: from + 1, to })) {
    yield step > from + 1 ? ',\n' : '\n';
    yield* jsonPieces((last = frame));
  }
  yield '],\n"last":';
  yield* jsonPieces(last);
  yield '}\n';
}
