import type { Cause } from '../causes/cause';
import type { TracedLine } from '../evidence/execution';

/** Something that beginners do, and that was seen to happen on a line of the failing call. */
export interface TraceEvent {
  line: TracedLine;
  sentences: string[];
  cause: Cause;
  /**
   * Whether it touches the work that the fault is in. The same things are often harmless: a right
   * solution may catch an IndexError at the border, or leave a variable unused.
   */
  bearsOnFault: boolean;
}
