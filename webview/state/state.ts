import type { Cell, FlatGrid } from '../../src/engine/grid';
import { countStartingGrid } from '../../src/engine/history';
import type { FrameCounts } from '../../src/engine/packing';
import type {
  BoardMessage,
  SolutionView,
  GridContent,
  Report,
  EditRequest,
  RunState,
  UnreadableContent,
} from '../../src/protocol';
import type { Viewpoint } from '../board/camera';

export interface Frame {
  step: number;
  grid: FlatGrid;
  census: FrameCounts;
  /** The frame before this one, if there is one. */
  before?: () => FlatGrid;
}

/** As in a spreadsheet: typing goes to `active`, and Shift moves the opposite corner. */
export interface Selection {
  active: Cell;
  corner: Cell;
}

/** A cell's open text box. The document gets each keystroke, so nothing lives only here. */
export interface Typing {
  id: string;
  cell: Cell;
  /** What the box opened with. If that is the old value, the arrow keys move the caret. */
  initial: string;
  text: string;
  /** The value that this typing has put into the document. */
  written?: number;
  refused?: boolean;
}

export type Speed = number | 'auto';

/** What outlives the page, which VS Code throws away whenever the tab is hidden. */
export interface SavedState {
  /** The step that the user has chosen. The frame on show catches up with it. */
  step: number;
  selection: Selection;
  speed: Speed;
  /** Undefined while the board is fitted. */
  viewpoint?: Viewpoint;
  /** The comparison that has already been brought into view. */
  comparisonId?: number;
}

/** What an update asks of the world outside the state. */
export type Effect =
  | { type: 'post'; message: BoardMessage }
  | { type: 'reveal' | 'zoomToCell'; cell: Cell }
  | { type: 'zoom'; factor: number }
  | { type: 'focus' };

export interface State extends SavedState {
  // As the host last told them.
  content?: GridContent | UnreadableContent;
  readOnly: boolean;
  run?: RunState;
  comparison?: SolutionView;
  report?: Report;

  /** Frame 0 of the latest text that could be read. */
  first: Frame;
  frame: Frame;
  /** Whether `frame` came on from the one before it, rather than by a jump. */
  stepped: boolean;
  /** The steps that playback owes, usually a fraction of one. Undefined while paused. */
  due?: number;

  hovered?: Cell;
  /** Escape lets the next Tab leave the board, rather than walk through every cell. */
  tabLeaves: boolean;
  /** The column in which Tab began to walk along this row. Enter returns to it. */
  tabStart?: number;
  typing?: Typing;
  /** Stands in place of the explanation until the user's next move. */
  message: string;

  /** Tells this page's typing from that of another board on the document. */
  pageId: string;
  typingCount: number;
  /** How many of the page's requests the host has dealt with. */
  answered: number;
  unanswered: EditRequest[];
  effects: Effect[];
}

export function initialState(pageId: string, saved?: SavedState): State {
  const first = firstFrame({ rows: 1, columns: 1, values: new Int8Array(1) });
  return {
    step: 0,
    selection: { active: [0, 0], corner: [0, 0] },
    speed: 'auto',
    ...saved,
    readOnly: true,
    first,
    frame: first,
    stepped: false,
    tabLeaves: false,
    message: '',
    pageId,
    typingCount: 0,
    answered: 0,
    unanswered: [],
    effects: [],
  };
}

export function pickSavedState({
  step,
  selection,
  speed,
  viewpoint,
  comparisonId,
}: State): SavedState {
  return { step, selection, speed, viewpoint, comparisonId };
}

export function firstFrame(grid: FlatGrid): Frame {
  return { step: 0, grid, census: countStartingGrid(grid) };
}

export function withEffects(state: State, ...effects: Effect[]): State {
  return { ...state, effects: [...state.effects, ...effects] };
}

export function post(state: State, message: BoardMessage): State {
  return withEffects(state, { type: 'post', message });
}

/** Posts a request to change the document, and remembers it until a snapshot answers it. */
export function request(state: State, made: EditRequest): State {
  return post({ ...state, unanswered: [...state.unanswered, made] }, made);
}
