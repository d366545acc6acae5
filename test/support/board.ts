import type { FrameLocator, Page } from 'playwright-core';
import { eventually } from './eventually';

/** The custom editor as a user, or a screen reader, finds it. */
export class BoardDriver {
  constructor(
    private readonly page: Page,
    readonly frame: FrameLocator,
  ) {}

  get grid() {
    return this.frame.getByRole('grid', { name: 'Board', exact: true });
  }

  get slider() {
    return this.frame.getByRole('slider', { name: 'Step' });
  }

  async ready() {
    await this.frame.getByRole('main').waitFor();
    return this;
  }

  button(name: string) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  cell(row: number, column: number) {
    return this.grid.locator(`[aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`);
  }

  values(name = 'Board') {
    return this.frame
      .getByRole('grid', { name, exact: true })
      .evaluate((grid) =>
        [...grid.children].map((row) => [...row.children].map((cell) => Number(cell.textContent))),
      );
  }

  shows(values: number[][]) {
    return eventually(() => this.values(), values);
  }

  says(status: RegExp) {
    return eventually(() => this.frame.getByRole('status').textContent(), status);
  }

  isAt(step: number) {
    return eventually(() => this.slider.inputValue(), `${step}`);
  }

  /** The cells that carry an ARIA state, such as `selected`, as "row,column". */
  cellsThatAre(state: string) {
    return this.grid
      .locator(`[aria-${state}="true"]`)
      .evaluateAll((cells) =>
        cells.map((cell) => `${cell.parentElement.ariaRowIndex - 1},${cell.ariaColIndex - 1}`),
      );
  }

  explanation() {
    return this.frame.locator('.caption').innerText();
  }

  async type(row: number, column: number, text: string) {
    await this.cell(row, column).click();
    await this.page.keyboard.type(text);
  }

  async choose(dropdown: string, option: string) {
    await this.frame.getByRole('combobox', { name: dropdown }).click();
    await this.frame.getByRole('option', { name: option, exact: true }).click();
  }

  /** Drags the slider's thumb to a share of its length. */
  async dragSlider(to: number) {
    const { x, y, width, height } = await this.slider.boundingBox();
    const from = await this.slider.evaluate((slider) => slider.value / slider.max);
    const { mouse } = this.page;
    await mouse.move(x + 6 + from * (width - 12), y + height - 6);
    await mouse.down();
    await mouse.move(x + 6 + to * (width - 12), y + height - 6, { steps: 8 });
    await mouse.up();
  }
}
