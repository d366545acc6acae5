// The keyboard shortcuts, and which of them apply where the focus is.
import type { BoardCommand } from '../../src/protocol';
import type { UserAction } from './events';
import { FAR, tabTarget } from './selection';
import type { State } from './state';

export type KeyPress = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey' | 'getModifierState'
>;

/** What has the focus. */
export type FocusArea = 'board' | 'cell' | 'slider' | 'control' | 'page';

export interface KeyResponse {
  action: UserAction;
  /** The key also does what it would have done, in the page or in VS Code. */
  passesOn?: boolean;
}

type Keymap = Partial<Record<string, UserAction>>;

export const ZOOM_FACTOR = 1.5;

const command = (name: BoardCommand): UserAction => ({ type: 'command', command: name });
const back: UserAction = { type: 'stepBy', steps: -1 };
const forward: UserAction = { type: 'stepBy', steps: 1 };
const first: UserAction = { type: 'seek', step: 0 };
const last: UserAction = { type: 'seek', step: FAR };

export const ANYWHERE = {
  ' ': { type: 'togglePlay' },
  ',': back,
  '.': forward,
  '<': first,
  '>': last,
  z: { type: 'zoom', factor: ZOOM_FACTOR },
  Z: { type: 'zoom', factor: 1 / ZOOM_FACTOR },
  f: { type: 'fit' },
  F8: command('nextOverflow'),
  'Shift+F8': command('previousOverflow'),
  'Ctrl+Z': { type: 'undo' },
  'Ctrl+Shift+Z': { type: 'redo' },
  'Ctrl+Y': { type: 'redo' },
} satisfies Keymap;

const ON_SLIDER: Keymap = {
  ArrowLeft: back,
  ArrowDown: back,
  ArrowRight: forward,
  ArrowUp: forward,
  Home: first,
  End: last,
};

const ON_BOARD: Keymap = {
  Enter: { type: 'enter' },
  'Shift+Enter': { type: 'move', rows: -1, columns: 0 },
  Tab: { type: 'tab', places: 1 },
  'Shift+Tab': { type: 'tab', places: -1 },
  Escape: { type: 'escape' },
  'Ctrl+A': { type: 'selectAll' },
  F2: { type: 'editCell' },
  Delete: { type: 'clear' },
  Backspace: { type: 'clear' },
  ']': command('addItem'),
  '[': command('removeItem'),
  '*': command('flipSign'),
  'Ctrl+Enter': command('insertRowBelow'),
  'Ctrl+Shift+Enter': command('insertRowAbove'),
  'Alt+Enter': command('insertColumnRight'),
  'Alt+Shift+Enter': command('insertColumnLeft'),
  'Ctrl+Shift+K': command('deleteRows'),
  'Alt+Shift+K': command('deleteColumns'),
};

/**
 * The keys that a cell's text box handles itself, such as "7", "Backspace" and "Shift+ArrowLeft".
 * Ctrl+A, C, V and X are among them, because on macOS they reach the box only by way of VS Code.
 */
const TEXT_BOX_KEYS =
  /^(.|Backspace|Delete|Home|End|F2|Ctrl\+[ACVX]|Shift\+(Insert|Delete)|(Ctrl\+|Alt\+)?(Shift\+)?(Control|Meta|Alt|Shift|AltGraph|Dead|Process|Backspace|Delete|Home|End)|(Ctrl\+|Alt\+|Shift\+)+Arrow(Left|Right))$/;

/** "Ctrl+Shift+Enter", "*" or "Z". Cmd counts as Ctrl; a lone character already shows its Shift. */
export function nameKeyPress(press: KeyPress): string {
  const character = press.key.length === 1;
  const control = press.ctrlKey || press.metaKey;
  // Many keyboards type brackets with AltGr, which Windows reports as Ctrl+Alt, or with Option.
  const composed =
    press.getModifierState('AltGraph') || (press.altKey && !control && /^[[\]]$/.test(press.key));
  if (character && (composed || !(control || press.altKey))) return press.key;
  const letter = /^Key([A-Z])$/.exec(press.altKey ? press.code : '')?.[1];
  const key = letter ?? (character ? press.key.toUpperCase() : press.key);
  const parts = [];
  if (control) parts.push('Ctrl');
  if (press.altKey) parts.push('Alt');
  if (press.shiftKey) parts.push('Shift');
  return [...parts, key].join('+');
}

/** What a key means here and now. Undefined if it is not ours. */
export function interpretKey(
  key: string,
  focus: FocusArea,
  state: State,
  rowsInView: number,
): KeyResponse | undefined {
  const onBoard = ON_BOARD[key] ?? movement(key, Math.max(1, rowsInView - 2));
  const anywhere = (ANYWHERE as Keymap)[key];
  const taken = (action?: UserAction): KeyResponse | undefined => (action ? { action } : undefined);

  switch (focus) {
    case 'cell': {
      const movesCaret = !!state.typing?.initial && /^Arrow(Left|Right)$/.test(key);
      if (movesCaret || TEXT_BOX_KEYS.test(key)) return undefined;
      return taken(onBoard ?? anywhere) ?? { action: { type: 'leaveCell' }, passesOn: true };
    }
    case 'board':
      // The character itself then lands in the box.
      if (/^[-+−\d]$/.test(key)) return { action: { type: 'type' }, passesOn: true };
      if (onBoard?.type === 'escape') return { action: onBoard, passesOn: true };
      if (onBoard?.type === 'tab' && !tabTarget(state, onBoard.places)) return undefined;
      return taken(onBoard ?? anywhere);
    case 'slider':
      return taken(ON_SLIDER[key] ?? anywhere);
    case 'control':
      return key === ' ' ? undefined : taken(anywhere);
    case 'page':
      return taken(anywhere);
  }
}

function movement(key: string, page: number): UserAction | undefined {
  const distances: Partial<Record<string, [rows: number, columns: number]>> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    Home: [0, -FAR],
    End: [0, FAR],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    'Ctrl+ArrowUp': [-FAR, 0],
    'Ctrl+ArrowDown': [FAR, 0],
    'Ctrl+ArrowLeft': [0, -FAR],
    'Ctrl+ArrowRight': [0, FAR],
    'Ctrl+Home': [-FAR, -FAR],
    'Ctrl+End': [FAR, FAR],
  };
  const distance = distances[key.replace('Shift+', '')];
  if (!distance) return undefined;
  const extend = key.includes('Shift+');
  return { type: 'move', rows: distance[0], columns: distance[1], extend };
}
