import type { Cell } from '../../src/engine/grid';
import type { StopRule } from '../../src/engine/outcome';
import type { BoardMessage, FrameAnswer, HostMessage, EditRequest } from '../../src/protocol';
import type { Viewpoint } from '../board/camera';
import type { Frame, Speed } from './state';

/** What the host can ask for too, from a menu or the palette. */
type HostCommand = Exclude<HostMessage, { type: 'snapshot' } | FrameAnswer>;

/** A deliberate move of the user's. It ends any typing, and any message. */
export type UserAction =
  | HostCommand
  | { type: 'move'; rows: number; columns: number; extend?: boolean }
  | { type: 'tab'; places: 1 | -1 }
  | { type: 'enter' }
  /** A coordinate is −1 over the row or column numbers. */
  | { type: 'press'; cell: Cell; extend: boolean; forMenu: boolean }
  | { type: 'dragTo'; cell: Cell }
  | { type: 'selectAll' | 'escape' | 'clear' | 'type' | 'editCell' | 'leaveCell' }
  | { type: 'undo' | 'redo' | 'togglePlay' }
  | { type: 'seek'; step: number }
  | { type: 'stepBy'; steps: number }
  | { type: 'speed'; speed: Speed }
  | { type: 'stop'; stop: StopRule }
  | { type: 'zoom'; factor: number }
  | { type: 'fit' }
  | { type: 'ask'; message: Exclude<BoardMessage, EditRequest> };

/** What happens around the user's moves, and leaves them be. */
export type BackgroundEvent =
  | Extract<HostMessage, { type: 'snapshot' }>
  | { type: 'typed'; text: string }
  | { type: 'hover'; cell: Cell | undefined }
  | { type: 'moved'; viewpoint: Viewpoint | undefined }
  | { type: 'tick'; elapsedMs: number }
  /** `short` if playing could come no further than this in the time. */
  | { type: 'frameReady'; frame: Frame; short?: boolean };

export type Event = UserAction | BackgroundEvent;

export type Dispatch = (event: Event) => void;
