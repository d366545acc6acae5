import type { Size } from '../engine/grid';
import type { Run } from '../engine/run';
import type { Chunk } from './chunks';
import type { Exporter, StepRange } from './clip';
import { ExportError, RangeNeededError } from './error';
import { EXPORT_FORMATS, type ExportFormat } from './formats';
import { gif } from './gif';
import { json } from './json';
import { svg } from './svg';
import { text } from './text';
import { unittest } from './unittest';

export { EXPORT_FORMATS, ExportError, type ExportFormat, RangeNeededError, type StepRange };

export interface ExportOptions {
  range?: StepRange;
  /** For `unittest`: the name of the solution's file, without `.py`. The default is `a1_partd`. */
  module?: string;
}

/**
 * A run as a file, in chunks that are made as they are asked for. A run that is still going is
 * finished first, unless it has already passed `range`.
 *
 * Throws an `ExportError` at once if there can be no such file: a `RangeNeededError` if it would
 * have too many frames.
 */
export function exportRun(
  run: Run,
  format: ExportFormat,
  { range, module }: ExportOptions = {},
): Iterable<Chunk> {
  if (!range || range.to > run.reached) run.finish();
  const { from, to } = range ?? { from: 0, to: run.reached };
  if (
    !Number.isInteger(from) ||
    !Number.isInteger(to) ||
    from < 0 ||
    from > to ||
    to > run.reached
  ) {
    throw new ExportError(`This run has steps 0 to ${run.reached}, not ${from} to ${to}`);
  }
  const exporters: Record<ExportFormat, Exporter> = {
    text,
    json,
    svg,
    gif,
    unittest: unittest(module),
  };
  const exporter = exporters[format];
  exporter.check?.(run);
  const most = mostFrames(exporter, run.start);
  if (to - from + 1 > most) throw new RangeNeededError(format, to - from + 1, most);
  return exporter.write({ run, from, to });
}

/** Every format has room for one frame of any grid. */
function mostFrames({ limits }: Exporter, size: Size): number {
  const { frames, cells } = limits(size);
  return Math.max(1, Math.min(frames, Math.floor(cells / (size.rows * size.columns))));
}
