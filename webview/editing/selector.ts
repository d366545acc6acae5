import type { Area, Cell, FlatGrid, Size } from '../../src/engine/grid';
import type { BoardView } from '../board/board-view';
import { contains } from '../board/area';
import { memory, remember } from '../host';
import { bindKeys, type Keymap } from '../keys';
import { covered, nextOverflow, offset, only, type Selection, within } from './selection';

const FAR = Infinity;

/** Keeps the selection, and moves it with the keyboard and the pointer. */
export class Selector {
  /** The cell under the pointer. */
  hovered: Cell | undefined;
  /** The size that edits on their way will give the grid, so that quick keys land where meant. */
  expectedSize: Size | undefined;
  private chosen = memory.selection ?? only([0, 0]);
  /** Escape lets the next Tab leave the board, rather than walk through every cell. */
  private releasingTab = false;

  constructor(
    private readonly view: BoardView,
    private readonly shownGrid: () => FlatGrid,
    private readonly onChange: () => void,
  ) {
    bindKeys(view.grid, this.keymap());
    this.followPointer();
  }

  get size(): Size {
    const { rows, columns } = this.expectedSize ?? this.shownGrid();
    return { rows, columns };
  }

  get selection(): Selection {
    return within(this.size, this.chosen);
  }

  get area(): Area {
    return covered(this.selection);
  }

  select(selection: Selection, reveal?: Cell): void {
    this.chosen = within(this.size, selection);
    this.releasingTab = false;
    remember({ selection: this.chosen });
    if (reveal) this.view.camera.reveal(within(this.size, only(reveal)).active);
    this.onChange();
  }

  /** Selects a cell, wherever it is, and brings it close enough to read. */
  jumpTo(cell: Cell): void {
    this.hovered = undefined;
    this.select(only(cell));
    this.view.camera.approach(this.selection.active);
    this.view.grid.focus();
  }

  jumpToOverflow(direction: 1 | -1): void {
    const grid = this.shownGrid();
    const cell = nextOverflow(grid, within(grid, this.selection).active, direction);
    if (cell) this.jumpTo(cell);
  }

  move(rows: number, columns: number, extend = false): void {
    const { active, corner } = this.selection;
    const [row, column] = extend ? corner : active;
    const target: Cell = [row + rows, column + columns];
    this.hovered = undefined;
    this.select(extend ? { active, corner: target } : only(target), target);
  }

  /** Moves in row order. False at either end of the board. */
  tab(places: 1 | -1): boolean {
    const cell = offset(this.size, this.selection.active, places);
    if (!cell || this.releasingTab) return (this.releasingTab = false);
    this.hovered = undefined;
    this.select(only(cell), cell);
    return true;
  }

  private keymap(): Keymap {
    const page = (): number => Math.max(1, this.view.camera.visible.rows - 2);
    const moves: Record<string, () => [rows: number, columns: number]> = {
      ArrowUp: () => [-1, 0],
      ArrowDown: () => [1, 0],
      ArrowLeft: () => [0, -1],
      ArrowRight: () => [0, 1],
      Home: () => [0, -FAR],
      End: () => [0, FAR],
      PageUp: () => [-page(), 0],
      PageDown: () => [page(), 0],
      'Ctrl+ArrowUp': () => [-FAR, 0],
      'Ctrl+ArrowDown': () => [FAR, 0],
      'Ctrl+ArrowLeft': () => [0, -FAR],
      'Ctrl+ArrowRight': () => [0, FAR],
      'Ctrl+Home': () => [-FAR, -FAR],
      'Ctrl+End': () => [FAR, FAR],
    };
    const keymap: Keymap = {
      Enter: () => this.move(1, 0),
      'Shift+Enter': () => this.move(-1, 0),
      Tab: () => this.tab(1),
      'Shift+Tab': () => this.tab(-1),
      'Ctrl+A': () => this.select({ active: [0, 0], corner: [FAR, FAR] }),
      Escape: () => {
        this.select(only(this.selection.active));
        this.releasingTab = true;
        return false;
      },
    };
    for (const [key, distance] of Object.entries(moves)) {
      keymap[key] = () => this.move(...distance());
      keymap[key.replace(/\w+$/, 'Shift+$&')] = () => this.move(...distance(), true);
    }
    return keymap;
  }

  private followPointer(): void {
    const { view } = this;
    const onBoard = (event: MouseEvent): Cell | undefined => {
      const cell = view.cellUnder(event);
      return contains({ row: 0, column: 0, ...this.size }, ...cell) ? cell : undefined;
    };
    const hover = (cell: Cell | undefined): void => {
      if (String(cell) === String(this.hovered)) return;
      this.hovered = cell;
      this.onChange();
    };
    let dragging = false;

    view.grid.addEventListener('pointerdown', (event) => {
      view.grid.focus();
      const cell = view.cellUnder(event);
      const keepsSelection = event.button === 2 && contains(this.area, ...cell);
      if (event.button === 1 || event.altKey || keepsSelection) return;
      dragging =
        event.button === 0 &&
        view.camera.legible &&
        event.pointerType !== 'touch' &&
        !!onBoard(event);
      if (onBoard(event)) {
        this.select(event.shiftKey ? { active: this.selection.active, corner: cell } : only(cell));
      } else this.selectByHeader(cell);
    });
    window.addEventListener('pointerup', () => (dragging = false));
    window.addEventListener('pointermove', (event) => {
      if (!dragging || event.buttons !== 1) return;
      const corner = view.cellUnder(event);
      if (String(corner) !== String(this.chosen.corner)) {
        this.select({ active: this.selection.active, corner });
      }
    });
    view.grid.addEventListener('pointermove', (event) =>
      hover(event.buttons ? undefined : onBoard(event)),
    );
    view.grid.addEventListener('pointerleave', () => hover(undefined));
  }

  /** A click before a row or a column selects all of it. */
  private selectByHeader([row, column]: Cell): void {
    const { rows, columns } = this.size;
    if (row === -1 && column >= 0 && column < columns) {
      this.select({ active: [0, column], corner: [FAR, column] });
    }
    if (column === -1 && row >= 0 && row < rows) {
      this.select({ active: [row, 0], corner: [row, FAR] });
    }
  }
}
