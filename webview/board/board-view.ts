import { type Cell, type FlatGrid, sameSize } from '../../src/engine/grid';
import { element } from '../dom';
import { onThemeChange } from '../theme';
import { Camera, HEADER_HEIGHT } from './camera';
import { Painter } from './painter';
import type { BoardScene } from './scene';
import { Screen } from './screen';
import { AriaGrid } from './aria-grid';

/** One board on screen: a picture that pans and zooms, and the same cells for a screen reader. */
export class BoardView {
  readonly element = element('div', { class: 'viewport' });
  readonly camera: Camera;
  /** The element that holds the keyboard's focus. */
  readonly grid: HTMLElement;
  onMove: (() => void) | undefined;

  private readonly painter: Painter;
  private readonly screen: Screen;
  private readonly ariaGrid: AriaGrid;
  private scene: BoardScene | undefined;
  /** What is on the screen, which lags behind `scene` for as long as catching up would flash. */
  private shown: BoardScene | undefined;
  private animation: { before: FlatGrid; since: number; durationMs: number } | undefined;
  private scheduled = false;

  constructor(name: string) {
    this.camera = new Camera(this.element, () => {
      this.refresh();
      this.onMove?.();
    });
    this.painter = new Painter(this.camera);
    this.screen = new Screen(this.painter.canvas);
    this.ariaGrid = new AriaGrid(name, this.camera);
    this.grid = this.ariaGrid.element;
    this.element.append(this.screen.canvas, this.grid);

    new ResizeObserver(() => this.resize()).observe(this.element);
    window.addEventListener('resize', () => this.resize()); // The pixel ratio may be all that changed.
    for (const type of ['focusin', 'focusout']) {
      this.element.addEventListener(type, () => this.repaint());
    }
    onThemeChange(() => this.repaint());
  }

  show(scene: BoardScene): void {
    const previous = this.scene?.grid;
    this.scene = scene;
    if (previous !== scene.grid) {
      this.animation = scene.arrival ? { ...scene.arrival, since: performance.now() } : undefined;
    }
    if (previous && sameSize(previous, scene.grid)) this.refresh();
    else this.fitCamera();
  }

  /** The cell under the pointer. A coordinate is −1 over the row or column numbers. */
  cellUnder({ clientX, clientY }: MouseEvent): Cell {
    const { left, top } = this.element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const [row, column] = this.camera.cellAt(x, y);
    return [
      y < HEADER_HEIGHT ? -1 : Math.max(row, -1),
      x < this.camera.headerWidth ? -1 : Math.max(column, -1),
    ];
  }

  private resize(): void {
    const { width, height } = this.element.getBoundingClientRect();
    if (width < 1 || height < 1) return;
    this.screen.resize(width, height);
    this.fitCamera();
    if (!this.scene) return;
    // The cleared screen gets its picture back at once. A newer one has to be admitted as usual.
    const { shown } = this;
    this.shown = shown && sameSize(shown.grid, this.scene.grid) ? shown : this.scene;
    this.painter.paint(this.shown, this.focused);
    this.screen.showResized();
  }

  private fitCamera(): void {
    const { width, height } = this.element.getBoundingClientRect();
    if (this.scene && width > 0 && height > 0) {
      this.camera.setBounds(this.scene.grid, width, height);
    }
  }

  private get focused(): boolean {
    return this.element.matches(':focus-within');
  }

  private refresh(): void {
    if (this.scene) this.ariaGrid.show(this.scene);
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
    const { scene, animation } = this;
    if (!scene) return;
    const progress = animation ? (performance.now() - animation.since) / animation.durationMs : 1;
    const movingItems =
      animation && progress < 1 ? { before: animation.before, progress } : undefined;
    this.painter.paint(scene, this.focused, movingItems);

    if (!this.screen.showIfSafe()) {
      this.animation = undefined;
      return this.repaint();
    }
    this.shown = scene;
    if (movingItems) this.repaint();
    else this.animation = undefined;
  }
}
