export {
  type CheckOptions,
  checkSolution,
  compareSolution,
  errorVerdict,
  traceSolution,
  whyNotComparable,
} from './check';
export { type Definition, findDefinitions } from './finding/definitions';
export { findSubmissions, NO_SOLUTION, solutionsFor, type Submission } from './finding/submissions';
export { findPython } from './running/interpreter';
export { filesOf } from './running/sources';
export type { Call, Moment, Trace } from './tracing/trace';
export * from './verdict';
export { TITLES } from './wording/checks';
