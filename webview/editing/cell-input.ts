import { type Cell, cellName } from '../../src/engine/grid';
import type { BoardView } from '../board/board-view';
import { element } from '../dom';
import { chord } from '../keys';

export interface TypingListener {
  /** The value so far; undefined if it is not a number, or typing has ended without one. */
  draft(cell: Cell, value: number | undefined): void;
  commit(cell: Cell, value: number): void;
  refuse(reason: string): void;
}

const SMALLEST_SIDE = 28;
/** Just after a click, VS Code may take the focus from the page and give it straight back. */
const REFOCUS_MS = 150;
/** The keys that a text box needs for itself. VS Code would take them to mean the document. */
const OWN_KEYS =
  /^Ctrl\+(Shift\+)?([ZYAXCV]|Arrow\w+|Home|End|Backspace|Delete)$|^(Shift\+)?[^+]+$|^\+$/;

/** The text box that stands over a cell while it is being typed. */
export class CellInput {
  readonly element = element('input', {
    class: 'cell-input',
    inputmode: 'numeric',
    autocomplete: 'off',
    hidden: '',
  });
  /** Whether the box holds the old value to amend. The arrow keys then move the caret. */
  amending = false;
  private cell: Cell | undefined;

  constructor(
    private readonly view: BoardView,
    private readonly listener: TypingListener,
  ) {
    const input = this.element;
    view.element.append(input);
    input.addEventListener('input', () => {
      input.ariaInvalid = null;
      if (this.cell) listener.draft(this.cell, parseValue(input.value));
    });
    const leave = (): void => {
      const isBack = document.hasFocus() && document.activeElement === input;
      if (!isBack && !this.commit()) this.close();
    };
    input.addEventListener('blur', () => {
      if (document.hasFocus()) leave();
      else setTimeout(leave, REFOCUS_MS);
    });
    input.addEventListener('keydown', (event) => {
      const key = chord(event);
      if (/^(Shift\+)?F\d+$/.test(key)) return;
      if (OWN_KEYS.test(key)) event.stopPropagation();
      // Whatever VS Code does with the key, such as saving, should see the value.
      else if (!['Control', 'Meta', 'Alt', 'Shift'].includes(event.key)) this.commit();
    });
  }

  get isOpen(): boolean {
    return this.cell !== undefined;
  }

  open(cell: Cell, text: string): void {
    const input = this.element;
    this.view.camera.approach(cell);
    this.cell = cell;
    this.amending = text !== '';
    input.ariaLabel = `Value of cell ${cellName(cell)}`;
    input.ariaInvalid = null;
    input.value = text;
    input.hidden = false;
    this.place();
    input.focus();
    input.select();
  }

  place(): void {
    if (!this.cell) return;
    const { x, y, k } = this.view.camera.viewpoint;
    const side = Math.max(k, SMALLEST_SIDE);
    Object.assign(this.element.style, {
      left: `${x + (this.cell[1] + 0.5) * k - side / 2}px`,
      top: `${y + (this.cell[0] + 0.5) * k - side / 2}px`,
      width: `${side}px`,
      height: `${side}px`,
      fontSize: `${Math.max(13, side * 0.4)}px`,
    });
  }

  /** False if the text is not a value; the box then stays open. */
  commit(): boolean {
    const { cell } = this;
    if (!cell) return true;
    const value = parseValue(this.element.value);
    if (value === undefined) {
      this.element.ariaInvalid = 'true';
      this.listener.refuse(`“${this.element.value}” is not a whole number within ±(2^53 − 1).`);
      return false;
    }
    this.listener.commit(cell, value);
    this.close();
    return true;
  }

  close(): void {
    const { cell } = this;
    if (!cell) return;
    this.cell = undefined;
    this.listener.draft(cell, undefined);
    if (document.hasFocus() && document.activeElement === this.element) this.view.grid.focus();
    this.element.hidden = true;
  }
}

function parseValue(text: string): number | undefined {
  const plain = text.trim().replace(/^[−–]/, '-');
  const value = Number(plain);
  return /^([-+]?\d+(\.0*)?)?$/.test(plain) && Number.isSafeInteger(value) ? value || 0 : undefined;
}
