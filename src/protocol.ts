// The messages between the extension host and the page in a webview. Both sides import this file.
// A board and a solution's report are the same page, so both use these messages.
import type { CheckId, Paragraph, ShownStatus, Verdict } from './check/verdict';
import type { Area, Cell, FlatGrid, Size } from './engine/grid';
import type { Sample } from './engine/history';
import type { Outcome, StopRule } from './engine/outcome';
import type { Packed } from './engine/packing';
import type { GridChange } from './format/change';
import type { Trace } from './trace/trace';

/** What a key or a click asks for. The host turns it into a text edit when its turn comes. */
export type Intent =
  | Exclude<GridChange, { kind: 'set' }>
  | { kind: 'fill'; area: Area; value: number }
  | { kind: 'addItem' | 'removeItem' | 'flipSign'; area: Area }
  | { kind: 'paste'; area: Area; text: string }
  /** Puts a grid into a document that has none. */
  | { kind: 'create'; text: string };

/**
 * A change to the document. The host makes changes in the order that they were asked for.
 * Requests with the same `typing` id are the keystrokes of one value, and are undone together.
 */
export type EditRequest =
  /** The edit is refused if the grid no longer has the `size` that the user saw. */
  | { type: 'edit'; intent: Intent; size?: Size; typing?: string }
  /** Escape was pressed, so the value that was being typed is taken back. */
  | { type: 'cancel'; typing: string }
  | { type: 'undo' | 'redo' };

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

/** What a document holds, when its text can be read as a grid. */
export interface GridContent {
  grid: FlatGrid;
  stop: StopRule;
}

/** A grid, as the few cells in which it differs from another. */
export interface GridPatch {
  /**
   * The grid to apply `cells` to. Without it, they apply to the grid that the page already has.
   * It is packed into bit planes, which a remote host sends ten times faster than a byte a cell.
   */
  base?: Packed;
  cells: [cell: Cell, value: number][];
  stop: StopRule;
}

/** Why a document's text cannot be read as a grid. */
export interface UnreadableContent {
  cause: string;
  line: number;
  column: number;
  /** The text around the fault: before it, the fault itself, and after it. */
  excerpt: [string, string, string];
  /** Whether there is no grid yet, as in an empty file, rather than a faulty one. */
  blank: boolean;
}

/** How far the host has come with a run. */
export interface RunState {
  id: number;
  /** The last frame that can be asked for. */
  reached: number;
  /** The average work in one step. The page uses it to decide whether to replay steps itself. */
  stepCost: number;
  outcome?: Outcome;
  summary: string;
  paused: boolean;
  /** The text no longer gives the grid that this run began with. */
  stale: boolean;
  /** The counts for the chart along the slider. */
  samples: Sample[];
}

/** All that the host knows of a document at one moment. */
export interface Snapshot {
  /** Like `comparison`, it is left out if the page has it already. */
  content?: GridContent | GridPatch | UnreadableContent;
  comparison?: SolutionView;
  report?: Report;
  readOnly: boolean;
  run?: RunState;
  /** How many of the page's requests have been carried out or refused. */
  answered: number;
}

/** What is known of a solution, in words. */
export interface Report extends Pick<Verdict, 'verdict' | 'message' | 'notes' | 'otherRule'> {
  /** Whether it is still about the files as they are. */
  standing: 'current' | 'stale' | 'checking';
  checks: { id: CheckId; title: string; status: ShownStatus }[];
  /** What the less obvious of those statuses mean. */
  statusKey: { status: ShownStatus; text: string }[];
  chosen?: CheckId;
  /** What went wrong in the chosen check, its cause, and what the blamed line did. */
  finding: Paragraph[];
  /** The line to look at. */
  line?: number;
  /** Whether there are boards to go with it. */
  compares: boolean;
}

/** What a solution made of one grid, to show beside what is right. */
export interface SolutionView {
  id: number;
  solution: string;
  /** The grids that it queued; null where something else stood in the queue. */
  frames: (FlatGrid | null)[];
  /** Where the timeline opens, and the cell to look at there. */
  step: number;
  cell?: Cell;
  /** For a fault in the list: the cells that it returned, and those that it got wrong. */
  list?: { returned?: Cell[]; wrong: Cell[] };
  /** With a trace, the timeline steps through the lines that ran, in place of the frames. */
  trace?: Trace;
}

export type ReportAction =
  | { kind: 'choose'; check: CheckId }
  | { kind: 'showMoment'; moment: number }
  | { kind: 'showLine' | 'showLines' | 'showFrames' | 'saveGrid' | 'saveTest' }
  | { kind: 'checkAgain' | 'switchRule' };

/** The frame before the one asked for, so that the board can tell how each cell came about. */
export interface FrameAnswer {
  type: 'frame';
  runId: number;
  step: number;
  /** Undefined if that run is gone. */
  before?: Packed | FlatGrid;
}

/** From the host to the page. */
export type HostMessage =
  | { type: 'snapshot'; snapshot: Snapshot }
  | FrameAnswer
  | { type: 'command'; command: BoardCommand }
  | { type: 'paste'; text: string }
  | { type: 'showCell'; cell: Cell; step: number }
  | { type: 'playFromStart' };

/** From the page to the host. */
export type BoardMessage =
  | EditRequest
  | { type: 'ready' }
  | { type: 'focus'; focused: boolean }
  | { type: 'frame'; runId: number; step: number }
  | { type: 'copy'; text: string }
  | { type: 'startFromStep' | 'copyFrame'; step: number }
  | { type: 'readClipboard' | 'simulate' | 'pause' | 'openText' | 'makeGrid' }
  | { type: 'report'; action: ReportAction };
