import { type Cell, type FlatGrid, sameSize } from '../../src/engine/grid';
import { element } from '../dom';
import { onThemeChange } from '../theme';
import { Camera, HEADER_HEIGHT, type Viewpoint } from './camera';
import { Painter } from './painter';
import type { Scene } from './scene';
import { Table } from './table';

/** One board on screen: a picture that pans and zooms, and the same cells for a screen reader. */
export class BoardView {
  readonly element = element('div', { class: 'viewport' });
  readonly camera: Camera;
  /** The element that holds the keyboard's focus. */
  readonly grid: HTMLElement;
  onMove: (() => void) | undefined;

  private readonly painter: Painter;
  private readonly table: Table;
  private scene: Scene | undefined;
  private travel: { before: FlatGrid; since: number; durationMs: number } | undefined;
  private scheduled = false;

  constructor(name: string, viewpoint?: Viewpoint) {
    this.camera = new Camera(this.element, viewpoint, () => {
      this.refresh();
      this.onMove?.();
    });
    this.painter = new Painter(this.camera);
    this.table = new Table(name, this.camera);
    this.grid = this.table.element;
    this.element.append(this.painter.canvas, this.grid);

    new ResizeObserver(() => this.measure()).observe(this.element);
    window.addEventListener('resize', () => this.measure()); // The pixel ratio may be all that changed.
    for (const type of ['focusin', 'focusout']) {
      this.element.addEventListener(type, () => this.repaint());
    }
    onThemeChange(() => this.repaint());
  }

  show(scene: Scene): void {
    const previous = this.scene?.grid;
    this.scene = scene;
    if (previous !== scene.grid) {
      this.travel = scene.arrival && { ...scene.arrival, since: performance.now() };
    }
    if (previous && sameSize(previous, scene.grid)) this.refresh();
    else this.measure();
  }

  /** The cell under the pointer. It is −1 on an axis where the pointer is before the board. */
  cellUnder({ clientX, clientY }: MouseEvent): Cell {
    const { left, top } = this.element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const [row, column] = this.camera.cellAt(x, y);
    return [
      y < HEADER_HEIGHT ? -1 : Math.max(row, -1),
      x < this.camera.headerWidth ? -1 : Math.max(column, -1),
    ];
  }

  private measure(): void {
    const { width, height } = this.element.getBoundingClientRect();
    if (!this.scene || width === 0 || height === 0) return;
    this.painter.resize(width, height);
    this.camera.frame(this.scene.grid, width, height);
    this.paint(); // Resizing has cleared the canvas, which would otherwise flash.
  }

  private refresh(): void {
    if (this.scene) this.table.show(this.scene);
    this.repaint();
  }

  private repaint(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      this.scheduled = false;
      this.paint();
    });
  }

  private paint(): void {
    if (!this.scene) return;
    const { travel } = this;
    const progress = travel ? (performance.now() - travel.since) / travel.durationMs : 1;
    const focused = this.element.matches(':focus-within');
    this.painter.paint(
      this.scene,
      focused,
      travel && progress < 1 ? { before: travel.before, progress } : undefined,
    );
    if (progress < 1) this.repaint();
    else this.travel = undefined;
  }
}
