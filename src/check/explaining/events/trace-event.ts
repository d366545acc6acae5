import type { Cause } from '../causes/cause';
import type { TracedLine } from '../evidence/execution';

/** Something that beginners do, and that was seen to happen on a line of the failing call. */
export interface TraceEvent {
  line: TracedLine;
  sentences: string[];
  cause: Cause;
  /**
   * Whether it could have caused this failure. If so, its line is the one to look at; if not, it is
   * told as "perhaps harmless". A right solution too may catch an IndexError at the border.
   */
  bearsOnFault: boolean;
}
