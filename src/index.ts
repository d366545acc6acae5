// The library's public interface, which docs/library.md describes.

export { type Cell, type Grid, InvalidGridError } from './engine/grid';
export { describeOutcome, type Options, type Outcome, type StopRule } from './engine/outcome';
export { overflow, OverflowError } from './engine/overflow';
export { Queue } from './engine/queue';
export { getOverflowList } from './engine/rule';
export { simulate, type Simulation } from './engine/simulate';
export { GridSyntaxError } from './format/error';
export { parseGrid } from './format/read';
