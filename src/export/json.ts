import { writeJson } from '../format/write';
import { type Exporter, framesOf } from './clip';

/** `grid` is the first frame, and `frames` are those generated from it, as a queue would get them. */
export const json: Exporter = {
  limits: () => ({ frames: 1_000_001, cells: 25_000_000 }),

  *write(clip) {
    const { run, from, to } = clip;
    const fields = JSON.stringify({ ...(run.outcome ?? { stop: run.stop }), from, to });
    let grid = writeJson(run.frame(from));
    yield `${fields.slice(0, -1)},\n"grid":${grid},\n"frames":[`;
    for (const [step, frame] of framesOf({ run, from: from + 1, to })) {
      grid = writeJson(frame);
      yield `\n${grid}${step < to ? ',' : ''}`;
    }
    yield `],\n"last":${grid}}\n`;
  },
};
