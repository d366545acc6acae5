import { edit, paste, runCommand } from './editing';
import type { Event, UserAction } from './events';
import { pause, play, seek, showFrame, stepBy, tick, togglePlay } from './playback';
import { collapse, dragTo, enter, jumpTo, move, press, selectAll, tab } from './selection';
import { applySnapshot } from './snapshot';
import { post, request, type State, withEffects } from './state';
import { cancelTyping, finishTyping, refuseInvalidText, startTyping, updateTyping } from './typing';

/** The one way in which the page's state changes. */
export function update(state: State, event: Event): State {
  switch (event.type) {
    case 'snapshot':
      return applySnapshot(state, event.snapshot);
    case 'typed':
      return updateTyping(state, event.text);
    case 'hover':
      return { ...state, hovered: event.cell };
    case 'moved':
      return { ...state, viewpoint: event.viewpoint };
    case 'tick':
      return tick(state, event.elapsedMs);
    case 'frameReady':
      return showFrame(event.short ? { ...state, step: event.frame.step } : state, event.frame);
    default: {
      const cleared = { ...state, message: '' };
      return state.typing ? actWhileTyping(cleared, event) : act(cleared, event);
    }
  }
}

/** Asks the host to highlight the line whenever a trace has moved to another moment. */
export function announceMoment(before: State, state: State): State {
  const { comparison, step } = state;
  if (!comparison?.trace || (comparison === before.comparison && step === before.step)) {
    return state;
  }
  return post(state, { type: 'report', action: { kind: 'showMoment', moment: step } });
}

function actWhileTyping(state: State, action: UserAction): State {
  switch (action.type) {
    case 'escape':
      return cancelTyping(state);
    case 'undo': {
      const { initial = '' } = state.typing ?? {};
      return initial ? startTyping(cancelTyping(state), initial) : cancelTyping(state);
    }
    case 'move':
    case 'tab':
    case 'enter':
      return refuseInvalidText(state) ?? act(finishTyping(state), action);
    default:
      return act(finishTyping(state), action);
  }
}

function act(state: State, action: UserAction): State {
  switch (action.type) {
    case 'move':
      return move(state, action.rows, action.columns, action.extend);
    case 'tab':
      return tab(state, action.places);
    case 'enter':
      return enter(state);
    case 'press':
      return press(state, action);
    case 'dragTo':
      return dragTo(state, action.cell);
    case 'selectAll':
      return selectAll(state);
    case 'escape':
      return { ...collapse(state), tabLeaves: true };
    case 'showCell':
      return jumpTo(seek(state, action.step), action.cell);

    case 'type':
      return startTyping(state, '');
    case 'editCell':
      return startTyping(state);
    case 'leaveCell':
      return state;
    case 'clear':
      return edit(state, (area) => ({ kind: 'fill', area, value: 0 }));
    case 'paste':
      return paste(state, action.text);
    case 'command':
      return runCommand(state, action.command);
    case 'stop':
      return request(state, { type: 'edit', intent: { kind: 'stop', stop: action.stop } });
    case 'undo':
    case 'redo':
      return state.readOnly ? state : request(state, { type: action.type });

    case 'togglePlay':
      return togglePlay(state);
    case 'playFromStart':
      return play(seek(state, 0), 0);
    case 'seek':
      return seek(state, action.step);
    case 'stepBy':
      return stepBy(pause(state), action.steps);
    case 'speed':
      return { ...state, speed: action.speed };

    case 'zoom':
      return withEffects(state, action);
    case 'fit':
      return { ...state, viewpoint: undefined };
    case 'ask':
      return post(state, action.message);
  }
}
