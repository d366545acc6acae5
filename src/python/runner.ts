import { HARNESS_MODULES } from './harness';
import landlock from './runner/landlock.py';
import main from './runner/main.py';
import protocol from './runner/protocol.py';
import rightList from './runner/right_list.py';
import sandbox from './runner/sandbox.py';
import heap from './tracing/heap.py';
import instrument from './tracing/instrument.py';
import listener from './tracing/listener.py';
import liveness from './tracing/liveness.py';
import markedNumber from './tracing/marked_number.py';
import momentLog from './tracing/moment_log.py';
import outline from './tracing/outline.py';
import recording from './tracing/recording.py';
import syntax from './tracing/syntax.py';
import tracer from './tracing/tracer.py';
import variables from './tracing/variables.py';

/** The modules of the process in which the checker runs a solution. */
export const RUNNER_MODULES = {
  ...HARNESS_MODULES,
  'runner.landlock': landlock,
  'runner.main': main,
  'runner.protocol': protocol,
  'runner.right_list': rightList,
  'runner.sandbox': sandbox,
  'tracing.heap': heap,
  'tracing.instrument': instrument,
  'tracing.listener': listener,
  'tracing.liveness': liveness,
  'tracing.marked_number': markedNumber,
  'tracing.moment_log': momentLog,
  'tracing.outline': outline,
  'tracing.recording': recording,
  'tracing.syntax': syntax,
  'tracing.tracer': tracer,
  'tracing.variables': variables,
};
