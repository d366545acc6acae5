export {
  type CheckOptions,
  checkSolution,
  compareSolution,
  errorVerdict,
  traceSolution,
  whyNotComparable,
} from './check';
export { findSubmissions } from './finding/class';
export { type Definition, findDefinitions } from './finding/definitions';
export { groupBy } from './finding/group-by';
export { type CheckedSubmission, checkSubmission, failuresInOrder } from './finding/results';
export { solutionsFor, solutionsIn } from './finding/solutions';
export type { Submission } from './finding/submission';
export { unusedNames } from './finding/unused-names';
export { expandWildcards } from './finding/wildcards';
export { sample } from './judging/grids';
export { findPython } from './running/interpreter';
export { filesOf } from './running/sources';
export type { Call, Moment, Trace } from './tracing/trace';
export * from './verdict';
export { TITLES } from './wording/checks';
export { printable } from './wording/printable';
