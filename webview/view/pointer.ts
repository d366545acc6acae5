import type { Cell } from '../../src/engine/grid';
import { contains } from '../../src/engine/area';
import type { BoardView } from '../board/board-view';
import { isPlainClick } from '../dom';
import type { Dispatch } from '../state/events';

/** Turns what the pointer does over a board into events. */
export class Pointer {
  /** Where it rests on the board, if it does. */
  private resting: MouseEvent | undefined;
  private hovered: Cell | undefined;
  private draggedTo: Cell | undefined;
  private pannedWithAlt = false;

  constructor(
    private readonly view: BoardView,
    private readonly dispatch: Dispatch,
  ) {
    const { grid } = view;
    grid.addEventListener('pointerdown', (event) => this.press(event));
    grid.addEventListener('pointermove', (event) => this.rest(event.buttons ? undefined : event));
    grid.addEventListener('pointerleave', () => this.rest(undefined));
    grid.addEventListener('dblclick', (event) => {
      if (this.cellUnder(event)) dispatch({ type: 'editCell' });
    });
    window.addEventListener('pointermove', (event) => this.drag(event));
    window.addEventListener('pointerup', () => (this.draggedTo = undefined));
    // On Windows, VS Code takes a lone Alt to mean the menu bar, and cannot see a drag in between.
    document.addEventListener('keyup', (event) => {
      if (event.key === 'Alt' && this.pannedWithAlt) event.stopPropagation();
      this.pannedWithAlt = false;
    });
  }

  /** The board may have moved under a pointer that has not. */
  updateHover(): void {
    const cell = this.resting ? this.cellUnder(this.resting) : undefined;
    if (String(cell) === String(this.hovered)) return;
    this.hovered = cell;
    this.dispatch({ type: 'hover', cell });
  }

  /** The keyboard has taken over, until the pointer next moves. */
  forget(): void {
    this.resting = this.hovered = undefined;
  }

  private rest(event: MouseEvent | undefined): void {
    this.resting = event;
    this.updateHover();
  }

  private press(event: PointerEvent): void {
    const { view } = this;
    view.grid.focus();
    this.pannedWithAlt = event.altKey;
    if (event.button === 1 || event.altKey) return;
    const selects = isPlainClick(event) && view.camera.legible && event.pointerType !== 'touch';
    this.draggedTo = selects ? this.cellUnder(event) : undefined;
    const cell = view.cellUnder(event);
    this.dispatch({ type: 'press', cell, extend: event.shiftKey, forMenu: !isPlainClick(event) });
  }

  private drag(event: PointerEvent): void {
    if (!this.draggedTo || event.buttons !== 1) return;
    const cell = this.view.cellUnder(event);
    if (String(cell) === String(this.draggedTo)) return;
    this.draggedTo = cell;
    this.dispatch({ type: 'dragTo', cell });
  }

  private cellUnder(event: MouseEvent): Cell | undefined {
    const cell = this.view.cellUnder(event);
    return contains(this.view.camera.visible, ...cell) ? cell : undefined;
  }
}
