import { describeCell, explainStep, rivals } from '../src/engine/explain';
import { type Cell, cellName } from '../src/engine/grid';
import type { Camera } from './board/camera';
import { iconButton } from './controls';
import { element, setText } from './dom';
import type { Keymap } from './keys';
import type { Frame } from './timeline/frames';

const ZOOM_FACTOR = 1.5;
const MESSAGE_MS = 5000;

/** The line under the board: why a cell has its value, and the zoom buttons. */
export class Caption {
  readonly element: HTMLElement;
  readonly keymap: Keymap;
  private readonly explanation = element('p', { id: 'explanation' });
  private readonly message = element('p', { class: 'message', 'aria-live': 'assertive' });
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(camera: Camera) {
    const zoomIn = (): void => camera.zoomBy(ZOOM_FACTOR);
    const zoomOut = (): void => camera.zoomBy(1 / ZOOM_FACTOR);
    const fit = (): void => camera.fit();
    this.keymap = { z: zoomIn, Z: zoomOut, f: fit };
    const buttons = [
      iconButton('zoom-out', 'Zoom out', 'Shift+Z', zoomOut),
      iconButton('zoom-in', 'Zoom in', 'Z', zoomIn),
      iconButton('screen-full', 'Fit the board', 'F', fit),
    ];
    this.element = element(
      'div',
      { class: 'caption' },
      this.message,
      this.explanation,
      element('div', { class: 'group' }, ...buttons),
    );
  }

  explain({ grid, before }: Frame, cell: Cell): void {
    const name = `Cell ${cellName(cell)}`;
    if (rivals(grid, cell)) setText(this.explanation, `${name} will be ${explainStep(grid, cell)}`);
    else if (before) setText(this.explanation, `${name} is ${explainStep(before(), cell)}`);
    else setText(this.explanation, describeCell(grid, cell));
  }

  /** Says something in place of the explanation, for a moment. */
  tell(message: string): void {
    clearTimeout(this.timer);
    setText(this.message, message);
    if (message) this.timer = setTimeout(() => this.tell(''), MESSAGE_MS);
  }

  clear(): void {
    setText(this.explanation, '');
  }
}
