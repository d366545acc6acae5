import { cellName } from '../../src/engine/grid';
import type { BoardView } from '../board/board-view';
import { clamp } from '../clamp';
import { element } from '../dom';
import type { Dispatch } from '../state/events';
import type { Typing } from '../state/state';

const SMALLEST_SIDE = 28;
/** No digit or sign is wider than this, in font sizes. */
const CHARACTER_WIDTH = 0.68;
const PADDING = 10;

/** The text box that stands over a cell while it is being typed. */
export class CellInput {
  readonly element = element('input', {
    class: 'cell-input',
    inputmode: 'numeric',
    autocomplete: 'off',
    hidden: '',
  });
  private shownId: string | undefined;

  constructor(
    private readonly view: BoardView,
    dispatch: Dispatch,
  ) {
    const input = this.element;
    view.element.append(input);
    input.addEventListener('input', () => dispatch({ type: 'typed', text: input.value }));
    // If it is the whole page that has lost the focus, typing goes on when that comes back.
    input.addEventListener('blur', ({ relatedTarget }) => {
      if (relatedTarget && this.shownId) dispatch({ type: 'leaveCell' });
    });
  }

  show(typing: Typing | undefined): void {
    const input = this.element;
    const isNew = typing?.id !== this.shownId;
    this.shownId = typing?.id;
    if (!typing) {
      if (document.hasFocus() && document.activeElement === input) this.view.grid.focus();
      input.hidden = true;
      return;
    }
    input.hidden = false;
    input.ariaInvalid = typing.refused ? 'true' : null;
    this.place(typing);
    if (!isNew) return;
    input.ariaLabel = `Value of cell ${cellName(typing.cell)}`;
    input.value = typing.text;
    input.focus();
    input.select();
  }

  /** It widens to hold the whole value, sign and all. */
  private place({ cell: [row, column], text }: Typing): void {
    const { x, y, k } = this.view.camera.viewpoint;
    const room = this.view.element.clientWidth;
    const height = Math.max(k, SMALLEST_SIDE);
    const textWidth = Math.max(1, text.length) * CHARACTER_WIDTH;
    const fontSize = Math.min(Math.max(13, height * 0.4), (room - PADDING) / textWidth);
    const width = Math.max(height, fontSize * textWidth + PADDING);
    const left = x + (column + 0.5) * k - width / 2;
    Object.assign(this.element.style, {
      left: `${width > height ? clamp(left, 0, room - width) : left}px`,
      top: `${y + (row + 0.5) * k - height / 2}px`,
      width: `${width}px`,
      height: `${height}px`,
      fontSize: `${fontSize}px`,
    });
  }
}
