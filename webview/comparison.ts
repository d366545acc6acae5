import { type Cell, cellAt, type FlatGrid, sameSize } from '../src/engine/grid';
import type { Comparison, ComparisonAction } from '../src/protocol';
import { BoardView } from './board/board-view';
import { button, icon } from './controls';
import { element, setText } from './dom';
import { post } from './host';

/** One board with its heading, or a note in its place where there is no grid to show. */
export class Pane {
  readonly element: HTMLElement;
  private readonly heading = element('h2', { hidden: '' });
  private readonly note = element('p', { class: 'absent', hidden: '' });

  constructor(readonly view: BoardView) {
    this.element = element('div', { class: 'pane' }, this.heading, view.element, this.note);
  }

  label(heading: string | undefined, absence?: string): void {
    this.heading.hidden = heading === undefined;
    setText(this.heading, heading ?? '');
    this.note.hidden = absence === undefined;
    setText(this.note, absence ?? '');
    this.view.element.hidden = absence !== undefined;
  }
}

/** A solution's frames beside the right ones, under a sentence that says how they differ. */
export class ComparisonView {
  readonly banner = element('section', { class: 'banner', 'aria-label': 'Comparison', hidden: '' });
  readonly pane = new Pane(new BoardView("Solution's board"));
  comparison: Comparison | undefined;
  /** The cells in which the solution's frame differs from the right one. */
  differing: Cell[] = [];

  constructor() {
    this.pane.element.hidden = true;
  }

  set(comparison: Comparison): void {
    this.comparison = comparison;
    this.banner.hidden = this.pane.element.hidden = false;
    const act = (action: ComparisonAction) => (): void => post({ type: 'comparison', action });
    const { message, crashLine, agrees } = comparison;
    this.banner.replaceChildren(
      icon(agrees ? 'pass' : 'error'),
      element('p', {}, message),
      element(
        'div',
        { class: 'group' },
        ...(crashLine === undefined
          ? []
          : [button(`Go to Line ${crashLine}`, act('showCrash'), 'primary')]),
        button('Save Grid', act('saveGrid')),
        button('Save as Test', act('saveTest')),
      ),
    );
  }

  show(step: number, start: FlatGrid, right: FlatGrid | undefined): void {
    if (!this.comparison) return;
    const { solution, frames, listed } = this.comparison;
    const grid = step === 0 ? start : frames.at(step - 1);
    const absence =
      grid === null ? 'What it queued here is not a grid.' : `It queued no grid for step ${step}.`;
    this.pane.label(solution, grid ? undefined : absence);
    this.differing = step === 0 ? listed : differences(grid, right);
    if (grid) this.pane.view.show({ grid, differing: this.differing });
  }
}

function differences(grid?: FlatGrid | null, right?: FlatGrid): Cell[] {
  const cells: Cell[] = [];
  if (!grid || !right || !sameSize(grid, right)) return cells;
  for (let i = 0; i < grid.values.length; i++) {
    if (grid.values[i] !== right.values[i]) cells.push(cellAt(grid, i));
  }
  return cells;
}
