import type { Area, Cell, FlatGrid } from './engine/grid';
import type { Sample } from './engine/history';
import type { Outcome, StopRule } from './engine/outcome';
import type { Packed } from './engine/packing';
import type { GridChange } from './format/change';

/** What a gesture asks for. The host works out the text edit from the text as it is by then. */
export type Intent =
  | Exclude<GridChange, { kind: 'set' }>
  | { kind: 'fill'; area: Area; value: number }
  | { kind: 'addItem' | 'removeItem' | 'flipSign'; area: Area }
  | { kind: 'paste'; area: Area; text: string };

export interface Edit {
  intent: Intent;
  /** The version of the document that the user was looking at. */
  version: number;
}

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
  type: 'grid';
  version: number;
  grid: FlatGrid;
  stop: StopRule;
  readOnly: boolean;
}

export interface Unreadable {
  type: 'unreadable';
  cause: string;
  line: number;
  column: number;
  /** The text around the fault: before it, the fault itself, and after it. */
  excerpt: [string, string, string];
  blank: boolean;
  readOnly: boolean;
}

export interface RunState {
  id: number;
  /** The last frame that can be asked for. */
  reached: number;
  stepCost: number;
  outcome?: Outcome;
  paused: boolean;
  /** The document has changed since this run began. */
  stale: boolean;
  samples: Sample[];
}

/** A solution's frames, to show beside the right ones. */
export interface Comparison {
  solution: string;
  message: string;
  agrees: boolean;
  /** The grids that it queued; null where something else stood in the queue. */
  frames: (FlatGrid | null)[];
  /** The first step that differs. */
  step: number;
  /** Cells to mark on frame 0, where the lists of overflowing cells differ. */
  listed: Cell[];
  crashLine?: number;
}

export type HostMessage =
  | Readable
  | Unreadable
  | { type: 'run'; run: RunState }
  /** The frame before the one asked for, so that the board can tell how each cell came about. */
  | { type: 'frame'; runId: number; step: number; before: Packed | FlatGrid }
  | { type: 'noFrame' }
  | { type: 'comparison'; comparison: Comparison }
  | { type: 'command'; command: BoardCommand }
  | { type: 'select'; cell: Cell }
  | { type: 'play' };

export type ComparisonAction = 'saveGrid' | 'saveTest' | 'showCrash';

export type BoardMessage =
  | { type: 'ready' }
  | { type: 'frame'; runId: number; step: number }
  | { type: 'edit'; edit: Edit }
  /** What is being typed, so that a save or a closed tab can still take it. */
  | { type: 'draft'; edit: Edit | undefined }
  | { type: 'copy'; text: string }
  | { type: 'paste'; area: Area; version: number }
  | { type: 'startFromStep' | 'copyFrame'; step: number }
  | { type: 'undo' | 'redo' | 'simulate' | 'pause' | 'openText' | 'makeGrid' }
  | { type: 'comparison'; action: ComparisonAction };
