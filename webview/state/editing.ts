// Turns the user's edits into requests to the host, which alone changes the document.
import { type Area, mapArea, type Size } from '../../src/engine/grid';
import type { Axis } from '../../src/format/change';
import { writeGrid } from '../../src/format/write';
import type { BoardCommand, Intent, EditRequest } from '../../src/protocol';
import { pause, wantedStep } from './playback';
import { selectionArea, expectedSize, jumpToOverflow, currentSelection } from './selection';
import { post, request, type State } from './state';

/** Why the frame on show cannot be edited, if it cannot. */
export function whyNotEditable(state: State): string | undefined {
  if (state.comparison) return 'To change this grid, use Save Grid.';
  if (state.readOnly) return 'This document is read-only.';
  if (wantedStep(state) === 0) return undefined;
  return 'Only step 0 is the file. Go back to it with <, or right-click for Start from This Step.';
}

export function selectedText(state: State): string {
  const block = mapArea(state.frame.grid, selectionArea(currentSelection(state)), (value) => value);
  return writeGrid(block, 'tsv');
}

/** Asks for a change to the selected cells. The board changes only when the text has. */
export function edit(state: State, intentFor: (area: Area) => Intent): State {
  const reason = whyNotEditable(state);
  if (reason) return { ...state, message: reason };
  const intent = intentFor(selectionArea(currentSelection(state)));
  return request(state, { type: 'edit', intent, size: knownSize(state) });
}

export function paste(state: State, text: string): State {
  const { content, readOnly } = state;
  if (content && 'grid' in content) return edit(state, (area) => ({ kind: 'paste', area, text }));
  if (!content?.blank || readOnly) return state;
  return request(state, { type: 'edit', intent: { kind: 'create', text } });
}

export function runCommand(state: State, command: BoardCommand): State {
  switch (command) {
    case 'nextOverflow':
      return jumpToOverflow(state, 1);
    case 'previousOverflow':
      return jumpToOverflow(state, -1);
    case 'startFromStep':
    case 'copyFrame':
      return post(pause(state), { type: command, step: state.frame.step });
    case 'copy':
      return post(state, { type: 'copy', text: selectedText(state) });
    case 'cut':
      return edit(runCommand(state, 'copy'), (area) => ({ kind: 'fill', area, value: 0 }));
    case 'paste':
      return post(state, { type: 'readClipboard' });
    case 'addItem':
    case 'removeItem':
    case 'flipSign':
      return edit(state, (area) => ({ kind: command, area }));
    case 'insertRowAbove':
      return reshape(state, 'insert', 'row');
    case 'insertRowBelow':
      return reshape(state, 'insert', 'row', 'after');
    case 'insertColumnLeft':
      return reshape(state, 'insert', 'column');
    case 'insertColumnRight':
      return reshape(state, 'insert', 'column', 'after');
    case 'deleteRows':
      return reshape(state, 'delete', 'row');
    case 'deleteColumns':
      return reshape(state, 'delete', 'column');
  }
}

function reshape(state: State, kind: 'insert' | 'delete', axis: Axis, side?: 'after'): State {
  return edit(state, (area) => {
    const count = area[`${axis}s`];
    return { kind, axis, at: area[axis] + (side ? count : 0), count };
  });
}

/** Undefined while a paste or an undo is pending: only the host knows what size those leave. */
export function knownSize(state: State): Size | undefined {
  const mayResize = (made: EditRequest): boolean =>
    made.type === 'edit' ? made.intent.kind === 'paste' : made.type !== 'cancel';
  return state.unanswered.some(mayResize) ? undefined : expectedSize(state);
}
