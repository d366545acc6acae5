import type { Cell } from '../../src/engine/grid';
import type { StopRule } from '../../src/engine/outcome';
import type { BoardMessage, FrameAnswer, HostMessage, EditRequest } from '../../src/protocol';
import type { Viewpoint } from '../board/camera';
import type { Frame, Speed } from './state';

/** What the host can ask for too, from a menu or the palette. */
type HostCommand = Exclude<HostMessage, { type: 'snapshot' } | FrameAnswer>;

/** Something that the user does on purpose. It ends any typing, and clears any message. */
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

/** Any other event. Unlike a `UserAction`, it does not close a cell's text box. */
export type BackgroundEvent =
  | Extract<HostMessage, { type: 'snapshot' }>
  | { type: 'typed'; text: string }
  | { type: 'hover'; cell: Cell | undefined }
  | { type: 'moved'; viewpoint: Viewpoint | undefined }
  | { type: 'tick'; elapsedMs: number }
  /** `short` is set if playback ran out of time before it reached the wanted step. */
  | { type: 'frameReady'; frame: Frame; short?: boolean };

export type Event = UserAction | BackgroundEvent;

export type Dispatch = (event: Event) => void;
