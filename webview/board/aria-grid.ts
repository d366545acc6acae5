import { describeCell } from '../../src/engine/explain';
import type { Area } from '../../src/engine/grid';
import { overflows } from '../../src/engine/rule';
import { element, setText } from '../dom';
import type { Camera } from './camera';
import { areaOf, contains } from '../../src/engine/area';
import type { BoardScene } from './scene';

/** Above this many cells, the elements are updated only after REST_MS with no redraw. */
const MAX_LIVE_CELLS = 400;
const REST_MS = 150;

/** The visible cells as unseen elements over the canvas, for screen readers and tooltips. */
export class AriaGrid {
  readonly element: HTMLElement;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly name: string,
    private readonly camera: Camera,
  ) {
    const attributes = {
      role: 'grid',
      tabindex: '0',
      'aria-label': name,
      'aria-multiselectable': 'true',
    };
    this.element = element('div', attributes);
  }

  show(scene: BoardScene): void {
    const active = scene.selection?.active ?? [0, 0];
    const area = this.camera.legible ? this.camera.visible : areaOf(active);
    clearTimeout(this.timer);
    if (area.rows * area.columns <= MAX_LIVE_CELLS) this.fill(scene, area);
    else this.timer = setTimeout(() => this.fill(scene, area), REST_MS);
  }

  private fill({ grid, selection, differing = [] }: BoardScene, area: Area): void {
    const table = this.element;
    const { x, y, k: side } = this.camera.viewpoint;
    // With these, media/board.css lays each element exactly over its cell.
    table.style.setProperty('--side', `${side}px`);
    table.style.setProperty('--origin', `${x + area.column * side}px ${y + area.row * side}px`);
    table.ariaRowCount = `${grid.rows}`;
    table.ariaColCount = `${grid.columns}`;
    table.removeAttribute('aria-activedescendant');
    const wrong = new Set(differing.filter((cell) => contains(area, ...cell)).map(String));

    setChildCount(table, area.rows, 'row').forEach((line, i) => {
      const row = area.row + i;
      setAttribute(line, 'aria-rowindex', `${row + 1}`);
      setChildCount(line, area.columns, 'gridcell').forEach((cell, j) => {
        const column = area.column + j;
        setText(cell, `${grid.values[row * grid.columns + column]}`);
        setAttribute(cell, 'id', `${this.name.replace(/\W/g, '')}-${row}-${column}`);
        setAttribute(cell, 'aria-colindex', `${column + 1}`);
        const isSelected = selection !== undefined && contains(selection.area, row, column);
        const isWrong = wrong.has(`${row},${column}`);
        const tooltip = overflows(grid, row, column)
          ? describeCell(grid, [row, column])
          : undefined;
        setAttribute(cell, 'aria-selected', isSelected ? 'true' : undefined);
        setAttribute(cell, 'aria-invalid', isWrong ? 'true' : undefined);
        setAttribute(cell, 'title', tooltip);
        if (selection?.active[0] === row && selection.active[1] === column) {
          table.setAttribute('aria-activedescendant', cell.id);
        }
      });
    });
  }
}

function setChildCount(parent: Element, count: number, role: string): Element[] {
  const children = [...parent.children];
  for (const extra of children.splice(count)) extra.remove();
  while (children.length < count) children.push(parent.appendChild(element('div', { role })));
  return children;
}

/** Removes the attribute if there is no value, and leaves an equal one untouched. */
function setAttribute(target: Element, attribute: string, value: string | undefined): void {
  if (!value) target.removeAttribute(attribute);
  else if (target.getAttribute(attribute) !== value) target.setAttribute(attribute, value);
}
