// What the rest of the project may use of the checker.
export {
  type CheckOptions,
  checkSolution,
  compareSolution,
  traceSolution,
  whyNotComparable,
} from './check';
export { findSubmissions } from './finding/class';
export { type Definition, findDefinitions } from './finding/definitions';
export { groupBy } from './finding/group-by';
export { type CheckedSubmission, checkSubmission } from './finding/results';
export { findSolutionsUsing, searchForSolutions } from './finding/solutions';
export type { Submission } from './finding/submission';
export { unusedNames } from './finding/unused-names';
export { expandWildcards } from './finding/wildcards';
export { chooseGrids } from './judging/choose-grids';
export { TITLES } from './presenting/checks';
export { errorVerdict } from './presenting/make-verdict';
export * from './presenting/report';
export { printable } from './printable';
export { findInterpreter } from './running/interpreter';
export { listSourceFiles } from './running/sources';
export * from './verdict';
