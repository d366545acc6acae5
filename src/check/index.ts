export {
  type CheckOptions,
  checkSolution,
  compareSolution,
  errorVerdict,
  traceSolution,
  whyNotComparable,
} from './check';
export { type Definition, findDefinitions } from './finding/definitions';
export { failuresInOrder, forTeacher, type Marked, marked } from './finding/marked';
export { solutionsFor, solutionsIn } from './finding/solutions';
export { findSubmissions, type Submission } from './finding/submissions';
export { unusedNames } from './finding/unused-names';
export { expand } from './finding/wildcards';
export { sample } from './judging/grids';
export { findPython } from './running/interpreter';
export { filesOf } from './running/sources';
export type { Call, Moment, Trace } from './tracing/trace';
export * from './verdict';
export { TITLES } from './wording/checks';
export { printable } from './wording/printable';
export { describePassedOver } from './finding/messages';
