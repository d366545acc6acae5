import { valueAt } from '../../src/engine/explain';
import { type Cell, type FlatGrid, mapArea } from '../../src/engine/grid';
import type { Axis } from '../../src/format/change';
import { writeGrid } from '../../src/format/write';
import type { BoardCommand, Edit, Intent } from '../../src/protocol';
import { areaOf } from '../board/area';
import type { BoardView } from '../board/board-view';
import { post } from '../host';
import { bindKeys, chord } from '../keys';
import { CellInput } from './cell-input';
import { within } from './selection';
import type { Selector } from './selector';

export interface Editable {
  readonly grid: FlatGrid;
  readonly version: number;
  /** Why the shown frame cannot be edited, if it cannot. */
  readonly lock: string | undefined;
  tell(message: string): void;
}

type EditingCommand = Exclude<BoardCommand, 'startFromStep' | 'copyFrame'>;

/** Turns typing, keys and the clipboard into intents. The board changes only when the text has. */
export class Editing {
  readonly input: CellInput;
  /** The version in which the cell that is being typed was chosen. */
  private typingVersion = 0;

  readonly commands: Record<EditingCommand, () => void> = {
    nextOverflow: () => this.selector.jumpToOverflow(1),
    previousOverflow: () => this.selector.jumpToOverflow(-1),
    copy: () => post({ type: 'copy', text: this.selectedText() }),
    cut: () => {
      this.commands.copy();
      this.clear();
    },
    paste: () => {
      if (this.unlocked()) {
        post({ type: 'paste', area: this.selector.area, version: this.target.version });
      }
    },
    addItem: () => this.send({ kind: 'addItem', area: this.selector.area }),
    removeItem: () => this.send({ kind: 'removeItem', area: this.selector.area }),
    flipSign: () => this.send({ kind: 'flipSign', area: this.selector.area }),
    insertRowAbove: () => this.reshape('insert', 'row'),
    insertRowBelow: () => this.reshape('insert', 'row', 'after'),
    insertColumnLeft: () => this.reshape('insert', 'column'),
    insertColumnRight: () => this.reshape('insert', 'column', 'after'),
    deleteRows: () => this.reshape('delete', 'row'),
    deleteColumns: () => this.reshape('delete', 'column'),
  };

  constructor(
    private readonly view: BoardView,
    private readonly selector: Selector,
    private readonly target: Editable,
  ) {
    const fill = (cell: Cell, value: number): Edit => ({
      intent: { kind: 'fill', area: areaOf(cell), value },
      version: this.typingVersion,
    });
    this.input = new CellInput(view, {
      draft: (cell, value) =>
        post({ type: 'draft', edit: value === undefined ? undefined : fill(cell, value) }),
      commit: (cell, value) => post({ type: 'edit', edit: fill(cell, value) }),
      refuse: (reason) => target.tell(reason),
    });
    this.bindBoard();
    this.bindInput();
    this.bindClipboard();
  }

  private bindBoard(): void {
    const { commands, view } = this;
    bindKeys(view.grid, {
      F2: () => this.amend(),
      Delete: () => this.clear(),
      Backspace: () => this.clear(),
      ']': commands.addItem,
      '[': commands.removeItem,
      '*': commands.flipSign,
      'Ctrl+Enter': commands.insertRowBelow,
      'Ctrl+Shift+Enter': commands.insertRowAbove,
      'Alt+Enter': commands.insertColumnRight,
      'Alt+Shift+Enter': commands.insertColumnLeft,
      'Ctrl+Shift+K': commands.deleteRows,
      'Alt+Shift+K': commands.deleteColumns,
    });
    view.grid.addEventListener('dblclick', (event) => {
      if (String(view.cellUnder(event)) === String(this.selector.selection.active)) this.amend();
    });
    view.grid.addEventListener('keydown', (event) => {
      if (!/^[-+−\d]$/.test(chord(event))) return;
      event.stopPropagation();
      // The character itself then lands in the box, as typing that Ctrl+Z can undo.
      this.startTyping('');
    });
  }

  private bindInput(): void {
    const { input, selector } = this;
    const leave = (move: () => unknown) => (): void => {
      if (input.commit()) move();
    };
    const sideways = (columns: number) => (): boolean => {
      if (input.amending) return false;
      leave(() => selector.move(0, columns))();
      return true;
    };
    bindKeys(input.element, {
      Escape: () => input.close(),
      Enter: leave(() => selector.move(1, 0)),
      'Shift+Enter': leave(() => selector.move(-1, 0)),
      Tab: leave(() => selector.tab(1)),
      'Shift+Tab': leave(() => selector.tab(-1)),
      ArrowDown: leave(() => selector.move(1, 0)),
      ArrowUp: leave(() => selector.move(-1, 0)),
      ArrowLeft: sideways(-1),
      ArrowRight: sideways(1),
    });
  }

  private bindClipboard(): void {
    const handle = (type: 'copy' | 'cut' | 'paste', action: (data: DataTransfer) => void): void =>
      document.addEventListener(type, (event) => {
        if (document.activeElement !== this.view.grid || !event.clipboardData) return;
        event.preventDefault();
        action(event.clipboardData);
      });
    handle('copy', (data) => data.setData('text/plain', this.selectedText()));
    handle('cut', (data) => {
      data.setData('text/plain', this.selectedText());
      this.clear();
    });
    handle('paste', (data) =>
      this.send({ kind: 'paste', area: this.selector.area, text: data.getData('text/plain') }),
    );
  }

  private amend(): void {
    const { grid } = this.target;
    this.startTyping(`${valueAt(grid, within(grid, this.selector.selection).active)}`);
  }

  private startTyping(text: string): void {
    if (!this.unlocked()) return;
    this.typingVersion = this.target.version;
    this.input.open(this.selector.selection.active, text);
  }

  private clear(): void {
    this.send({ kind: 'fill', area: this.selector.area, value: 0 });
  }

  private reshape(kind: 'insert' | 'delete', axis: Axis, side?: 'after'): void {
    const { row, column, rows, columns } = this.selector.area;
    const [first, count] = axis === 'row' ? [row, rows] : [column, columns];
    if (!this.unlocked()) return;
    this.send({ kind, axis, at: side ? first + count : first, count });
    const { size } = this.selector;
    const length = Math.max(1, size[`${axis}s`] + (kind === 'insert' ? count : -count));
    this.selector.expectedSize = { ...size, [`${axis}s`]: length };
  }

  private selectedText(): string {
    return writeGrid(
      mapArea(this.target.grid, this.selector.area, (value) => value),
      'tsv',
    );
  }

  private send(intent: Intent): void {
    if (this.unlocked()) post({ type: 'edit', edit: { intent, version: this.target.version } });
  }

  private unlocked(): boolean {
    const { lock } = this.target;
    if (lock) this.target.tell(lock);
    return !lock;
  }
}
