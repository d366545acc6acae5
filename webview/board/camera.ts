import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform } from 'd3-zoom';
import type { Area, Cell, Size } from '../../src/engine/grid';
import { LEGIBLE_SIDE } from '../../src/look/cell';
import { clamp } from '../clamp';
import { isPlainClick } from '../dom';

/** Where cell (0, 0) starts, and the side of a cell, in CSS pixels. */
export interface Viewpoint {
  x: number;
  y: number;
  k: number;
}

const COMFORTABLE_SIDE = 32;
const LARGEST_FITTED_SIDE = 72;
const LARGEST_SIDE = 160;
const MARGIN = 12;
export const HEADER_HEIGHT = 22;

/** Pan and zoom. The board stays fitted to the viewport until the user moves it. */
export class Camera {
  /** Where the user has put the board; undefined while it is fitted. */
  chosen: Viewpoint | undefined;
  private transform: ZoomTransform = zoomIdentity;
  private size: Size = { rows: 1, columns: 1 };
  private width = 0;
  private height = 0;
  /** True while the camera moves by itself, which must not count as the user's choice. */
  private fitting = false;
  private readonly behaviour = zoom<HTMLElement, unknown>();
  private readonly surface;

  constructor(viewport: HTMLElement, onMove: () => void) {
    this.behaviour
      .filter((event: MouseEvent) => {
        if (event.type === 'wheel') return event.ctrlKey || event.metaKey;
        // Once numbers are legible, a plain drag selects.
        if (event.type === 'mousedown') {
          return event.button === 1 || (isPlainClick(event) && (event.altKey || !this.legible));
        }
        return event.type !== 'dblclick';
      })
      .wheelDelta(({ deltaY, deltaMode }: WheelEvent) =>
        clamp(-deltaY * (deltaMode ? 0.2 : 0.02), -0.4, 0.4),
      )
      .on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.transform = transform;
        const { x, y, k } = transform;
        if (!this.fitting) this.chosen = k === this.fittedSide ? undefined : { x, y, k };
        onMove();
      });
    this.surface = select(viewport).call(this.behaviour);
    viewport.addEventListener('wheel', (event) => this.scroll(event), { passive: false });
  }

  get viewpoint(): Viewpoint {
    return this.transform;
  }

  get legible(): boolean {
    return this.transform.k >= LEGIBLE_SIDE;
  }

  /** The room for row numbers. */
  get headerWidth(): number {
    return 14 + 7 * String(this.size.rows - 1).length;
  }

  get visible(): Area {
    const [top, left] = this.cellAt(0, 0).map((index) => Math.max(0, index));
    const [bottom, right] = this.cellAt(this.width, this.height);
    const rows = Math.max(0, Math.min(bottom + 1, this.size.rows) - top);
    const columns = Math.max(0, Math.min(right + 1, this.size.columns) - left);
    return { row: top, column: left, rows, columns };
  }

  /** The cell under a point of the viewport, which may be off the board. */
  cellAt(x: number, y: number): Cell {
    return [Math.floor(this.transform.invertY(y)), Math.floor(this.transform.invertX(x))];
  }

  /** Takes the grid's size in cells and the viewport's in CSS pixels, and keeps the board in view. */
  setBounds(size: Size, width: number, height: number): void {
    this.size = { rows: size.rows, columns: size.columns };
    this.width = width;
    this.height = height;
    this.behaviour
      .extent(this.room)
      .translateExtent([
        [0, 0],
        [size.columns, size.rows],
      ])
      .scaleExtent([Math.min(this.fittedSide, LEGIBLE_SIDE), LARGEST_SIDE]);
    this.moveTo(this.chosen ?? { x: 0, y: 0, k: this.fittedSide });
  }

  /** Goes to a viewpoint that was chosen elsewhere, or fits the board. */
  setViewpoint(viewpoint: Viewpoint | undefined): void {
    if (viewpoint === this.chosen) return;
    this.chosen = viewpoint;
    this.setBounds(this.size, this.width, this.height);
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.surface, factor);
  }

  /** Pans as little as it takes to show a cell. */
  reveal([row, column]: Cell): void {
    const { x, y, k } = this.transform;
    const [[left, top], [right, bottom]] = this.room;
    const shift = (start: number, least: number, most: number): number =>
      clamp(start, least, most - k) - start;
    const [dx, dy] = [shift(x + column * k, left, right), shift(y + row * k, top, bottom)];
    if (dx !== 0 || dy !== 0) this.behaviour.translateBy(this.surface, dx / k, dy / k);
  }

  /** Shows a cell, close enough to read. */
  zoomToCell(cell: Cell): void {
    if (this.legible) return this.reveal(cell);
    this.behaviour.scaleTo(this.surface, COMFORTABLE_SIDE);
    this.behaviour.translateTo(this.surface, cell[1] + 0.5, cell[0] + 0.5);
  }

  /** The top left and bottom right corners of the space for cells, inside the headers and margin. */
  private get room(): [[number, number], [number, number]] {
    const [left, top] = [this.headerWidth, HEADER_HEIGHT];
    return [
      [left, top],
      [Math.max(left + 1, this.width - MARGIN), Math.max(top + 1, this.height - MARGIN)],
    ];
  }

  private get fittedSide(): number {
    const [[left, top], [right, bottom]] = this.room;
    const side = Math.min(
      (right - left) / this.size.columns,
      (bottom - top) / this.size.rows,
      LARGEST_FITTED_SIDE,
    );
    return side > LEGIBLE_SIDE ? Math.floor(side) : side;
  }

  private moveTo({ x, y, k }: Viewpoint): void {
    const wanted = zoomIdentity.translate(x, y).scale(k);
    const allowed = this.behaviour.constrain()(wanted, this.room, this.behaviour.translateExtent());
    this.fitting = true;
    this.behaviour.transform(this.surface, allowed);
    this.fitting = false;
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return;
    const scale = (event.deltaMode ? -20 : -1) / this.transform.k;
    const [dx, dy] = event.shiftKey
      ? [event.deltaX || event.deltaY, 0]
      : [event.deltaX, event.deltaY];
    this.behaviour.translateBy(this.surface, dx * scale, dy * scale);
  }
}
