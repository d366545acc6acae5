// While a cell is typed in, the document holds what the box says if that is a number, and otherwise
// what it held before. Saving, closing and reloading are then VS Code's business, as for any text.
import { valueAt } from '../../src/engine/explain';
import { areaOf, isOnGrid } from '../../src/engine/area';
import { readCell } from '../../src/format/number';
import { knownSize, whyNotEditable } from './editing';
import { pause } from './playback';
import { clampCell, currentSelection } from './selection';
import { request, type State, withEffects } from './state';

/** @param initial What the box opens with: by default, the cell's value. */
export function startTyping(state: State, initial?: string): State {
  const reason = whyNotEditable(state);
  if (reason) return { ...state, message: reason };
  const { grid } = state.first;
  const cell = currentSelection(state).active;
  const text = initial ?? `${valueAt(grid, clampCell(grid, cell))}`;
  const typingCount = state.typingCount + 1;
  const typing = { id: `${state.pageId} ${typingCount}`, cell, initial: text, text };
  return withEffects(
    { ...pause(state), step: 0, typingCount, typing },
    { type: 'zoomToCell', cell },
  );
}

export function updateTyping(state: State, text: string): State {
  if (!state.typing) return state;
  const { id, cell, written } = state.typing;
  const value = readCell(text);
  const typing = { ...state.typing, text, written: value, refused: false };
  const next = { ...state, typing, message: '' };
  if (value === written) return next;
  if (value === undefined) return request(next, { type: 'cancel', typing: id });
  const intent = { kind: 'fill', area: areaOf(cell), value } as const;
  return request(next, { type: 'edit', intent, size: knownSize(state), typing: id });
}

/** Says what is wrong with the text in the box. Undefined if nothing is. */
export function refuseInvalidText(state: State): State | undefined {
  const { typing } = state;
  if (!typing || readCell(typing.text) !== undefined) return undefined;
  const message = `“${typing.text}” is not a whole number within ±(2^53 − 1).`;
  return { ...state, message, typing: { ...typing, refused: true } };
}

export function finishTyping(state: State): State {
  return { ...(refuseInvalidText(state) ?? state), typing: undefined };
}

export function cancelTyping(state: State): State {
  const closed = { ...state, typing: undefined };
  if (state.typing?.written === undefined) return closed;
  return request(closed, { type: 'cancel', typing: state.typing.id });
}

/** Closes the box if its cell has been changed or removed elsewhere, as in the text editor. */
export function dropOverruledTyping(state: State): State {
  const { typing, content, unanswered } = state;
  if (!typing || unanswered.length > 0) return state;
  const { cell, written } = typing;
  const holds =
    content &&
    'grid' in content &&
    isOnGrid(content.grid, cell) &&
    (written === undefined || written === valueAt(content.grid, cell));
  return holds ? state : { ...state, typing: undefined };
}
