import type { Area, Cell, FlatGrid, Size } from './engine/grid';
import type { Sample } from './engine/history';
import type { Outcome, StopRule } from './engine/outcome';
import type { Packed } from './engine/packing';
import type { GridChange } from './format/change';

/** What a gesture asks for. The host works out the text edit from the text as it is by then. */
export type Intent =
  | Exclude<GridChange, { kind: 'set' }>
  | { kind: 'fill'; area: Area; value: number }
  | { kind: 'addItem' | 'removeItem' | 'flipSign'; area: Area }
  | { kind: 'paste'; area: Area; text: string }
  /** Puts a grid into a document that has none. */
  | { kind: 'create'; text: string };

/**
 * Changes to the document, which the host makes in order. Those with the same `typing` are the
 * keystrokes of one value, and are undone together.
 */
export type Request =
  /** It is refused if the grid is not of the `size` that the user had in mind. */
  | { type: 'edit'; intent: Intent; size?: Size; typing?: string }
  /** With `typing`, it undoes that value or nothing. */
  | { type: 'undo'; typing?: string }
  | { type: 'redo' };

/** The commands that act on a board's selection or step, which only the board knows. */
export const BOARD_COMMANDS = [
  'nextOverflow',
  'previousOverflow',
  'startFromStep',
  'copyFrame',
  'cut',
  'copy',
  'paste',
  'addItem',
  'removeItem',
  'flipSign',
  'insertRowAbove',
  'insertRowBelow',
  'insertColumnLeft',
  'insertColumnRight',
  'deleteRows',
  'deleteColumns',
] as const;

export type BoardCommand = (typeof BOARD_COMMANDS)[number];

export interface Readable {
  grid: FlatGrid;
  stop: StopRule;
}

export interface Unreadable {
  cause: string;
  line: number;
  column: number;
  /** The text around the fault: before it, the fault itself, and after it. */
  excerpt: [string, string, string];
  blank: boolean;
}

export interface RunState {
  id: number;
  /** The last frame that can be asked for. */
  reached: number;
  stepCost: number;
  outcome?: Outcome;
  summary: string;
  paused: boolean;
  /** The text no longer gives the grid that this run began with. */
  stale: boolean;
  samples: Sample[];
}

/** All that the host knows of a document at one moment. */
export interface Snapshot {
  /** Like `comparison`, it is left out if the page has it already. */
  content?: Readable | Unreadable;
  comparison?: Comparison;
  readOnly: boolean;
  run?: RunState;
  /** How many of the page's requests have been carried out or refused. */
  answered: number;
}

/** A solution's frames, to show beside the right ones. */
export interface Comparison {
  id: number;
  solution: string;
  message: string;
  agrees: boolean;
  /** The grids that it queued; null where something else stood in the queue. */
  frames: (FlatGrid | null)[];
  /** The first step that differs. */
  step: number;
  /** The cell to look at first. */
  cell?: Cell;
  /** Cells to mark on frame 0, where the lists of overflowing cells differ. */
  listed: Cell[];
  crashLine?: number;
}

/** The frame before the one asked for, so that the board can tell how each cell came about. */
export interface FrameAnswer {
  type: 'frame';
  runId: number;
  step: number;
  /** Undefined if that run is gone. */
  before?: Packed | FlatGrid;
}

export type HostMessage =
  | { type: 'snapshot'; snapshot: Snapshot }
  | FrameAnswer
  | { type: 'command'; command: BoardCommand }
  | { type: 'paste'; text: string }
  | { type: 'showCell'; cell: Cell; step: number }
  | { type: 'playFromStart' };

export type ComparisonAction = 'saveGrid' | 'saveTest' | 'showCrash';

export type BoardMessage =
  | Request
  | { type: 'ready' }
  | { type: 'frame'; runId: number; step: number }
  | { type: 'copy'; text: string }
  | { type: 'startFromStep' | 'copyFrame'; step: number }
  | { type: 'readClipboard' | 'simulate' | 'pause' | 'openText' | 'makeGrid' }
  | { type: 'comparison'; action: ComparisonAction };
