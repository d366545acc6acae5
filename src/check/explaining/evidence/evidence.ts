import type { Place } from '../../verdict';
import type { Cause } from '../causes/cause';

/** What the trace shows of a fault. Every sentence is something that was recorded. */
export interface Evidence {
  sentences: string[];
  /** The line at which the fault took effect, and the moment that shows it, if there is one. */
  culprit?: Place & { index: number };
  /** Those of the sentences that tell what happened to the wrong cell. */
  history?: string[];
  /** The moments that wrote to the wrong cell. */
  cellWrites?: number[];
  /** A mistake that was seen to happen on that line. */
  cause?: Cause;
}
