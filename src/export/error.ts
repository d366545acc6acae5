import { counted, grouped } from '../engine/humanize';
import type { ExportFormat } from './formats';

/** A run that cannot be exported as asked. The message is for the user. */
export class ExportError extends Error {
  override readonly name: string = 'ExportError';
}

export class RangeNeededError extends ExportError {
  override readonly name = 'RangeNeededError';

  constructor(
    format: ExportFormat,
    readonly frames: number,
    /** The most frames of this grid that the format can hold. */
    readonly mostFrames: number,
  ) {
    super(
      `${counted(frames, 'frame')} are too many to export as ${format}, which can hold ${grouped(mostFrames)} of this grid`,
    );
  }
}
