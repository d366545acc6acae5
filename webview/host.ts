import type { BoardMessage, HostMessage } from '../src/protocol';
import type { Viewpoint } from './board/camera';
import type { Selection } from './editing/selection';

/** What outlives the page, which VS Code throws away whenever the tab is hidden. */
export interface Memory {
  step?: number;
  selection?: Selection;
  viewpoint?: Viewpoint;
  speed?: string;
  /** The message of the comparison that has already been brought into view. */
  compared?: string;
}

const api = acquireVsCodeApi<Memory>();

export const memory: Readonly<Memory> = { ...api.getState() };

export function remember(change: Memory): void {
  const keys = Object.keys(change) as (keyof Memory)[];
  if (keys.some((key) => memory[key] !== change[key])) api.setState(Object.assign(memory, change));
}

export function post(message: BoardMessage): void {
  api.postMessage(message);
}

export function listen(receive: (message: HostMessage) => void): void {
  window.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => receive(data));
  post({ type: 'ready' });
}
