// The page's entry point. It connects the store to VS Code's messages and to the view.
import { nanoid } from 'nanoid';
import type { HostMessage } from '../src/protocol';
import { initialState, type SavedState, pickSavedState } from './state/state';
import { Store } from './store';
import { PageView } from './view/page';

const TIME_TO_PAINT_MS = 100;

const api = acquireVsCodeApi<SavedState>();
const start = initialState(nanoid(), api.getState());

const store = new Store(start, {
  post: (message) => api.postMessage(message),
  perform: (effect) => page.workbench.perform(effect),
  render(state) {
    page.render(state);
    const saved = pickSavedState(state);
    if (JSON.stringify(saved) !== JSON.stringify(api.getState())) api.setState(saved);
  },
});
const page: PageView = new PageView(start, store.dispatch);

let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Runs background work in short slices, so that input and painting come in between. */
function useSpareTime(delayMs: number): void {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    if (store.idle()) useSpareTime(0);
  }, delayMs);
}

window.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => {
  store.dispatch(data);
  useSpareTime(TIME_TO_PAINT_MS);
});
for (const type of ['focus', 'blur']) {
  window.addEventListener(type, () =>
    api.postMessage({ type: 'focus', focused: type === 'focus' }),
  );
}
api.postMessage({ type: 'ready' });
