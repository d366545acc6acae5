import calls from './harness/calls.py';
import console from './harness/console.py';
import course from './harness/course.py';
import endings from './harness/endings.py';
import recordingQueue from './harness/recording_queue.py';
import recursion from './harness/recursion.py';
import solution from './harness/solution.py';
import values from './harness/values.py';
import watchdog from './harness/watchdog.py';

/** The modules that call a solution, for the checker and for a written test file alike. */
export const HARNESS_MODULES = {
  'harness.calls': calls,
  'harness.console': console,
  'harness.course': course,
  'harness.endings': endings,
  'harness.recording_queue': recordingQueue,
  'harness.recursion': recursion,
  'harness.solution': solution,
  'harness.values': values,
  'harness.watchdog': watchdog,
};
