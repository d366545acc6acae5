import { FlashGuard, SAMPLE_SIDE, type Thumbnail, makeThumbnail } from '../../src/look/flash';
import { context2d, element } from '../dom';

/** The canvas on show. Every picture reaches it through here, so nothing can make it flash. */
export class Screen {
  readonly canvas = element('canvas', { 'aria-hidden': 'true' });
  private readonly context = context2d(this.canvas);
  /** Without this setting, Chromium moves the canvas off the GPU and copies each whole draft to it. */
  private readonly reduced = context2d(element('canvas'), { willReadFrequently: false });
  private readonly guard = new FlashGuard();

  /** @param draft Where each picture is painted first. */
  constructor(private readonly draft: HTMLCanvasElement) {}

  /** In CSS pixels. It clears the screen. */
  resize(cssWidth: number, cssHeight: number): void {
    const { canvas, draft, reduced } = this;
    const [width, height] = [cssWidth, cssHeight].map((side) =>
      Math.max(1, Math.floor(side * devicePixelRatio)),
    );
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;
    canvas.width = draft.width = width;
    canvas.height = draft.height = height;
    reduced.canvas.width = Math.ceil(cssWidth / SAMPLE_SIDE);
    reduced.canvas.height = Math.ceil(cssHeight / SAMPLE_SIDE);
  }

  /** Shows the draft unless that would be a flash, and returns whether it did. */
  showIfSafe(): boolean {
    const admitted = this.guard.admits(this.thumbnail(), performance.now());
    if (admitted) this.context.drawImage(this.draft, 0, 0);
    return admitted;
  }

  /** Shows a draft that is the last picture, at the screen's new size. */
  showResized(): void {
    this.guard.rebase(this.thumbnail());
    this.context.drawImage(this.draft, 0, 0);
  }

  private thumbnail(): Thumbnail {
    const { reduced } = this;
    const { width, height } = reduced.canvas;
    reduced.imageSmoothingQuality = 'medium';
    reduced.drawImage(this.draft, 0, 0, width, height);
    return makeThumbnail(reduced.getImageData(0, 0, width, height));
  }
}
