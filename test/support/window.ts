import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { BoardDriver } from './board';
import { eventually } from './eventually';
import { launch, type WindowSetup } from './launch';

/** A window of a real VS Code, with the packaged extension installed, on a folder of its own. */
export class Window {
  file = '';
  private fileCount = 0;

  constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly setup: WindowSetup,
    private readonly quit: () => Promise<void>,
    private readonly backups: string,
  ) {}

  static async open(setup: WindowSetup) {
    const folder = mkdtempSync(join(tmpdir(), 'grids-'));
    const files = { ...setup.files, '.vscode/settings.json': JSON.stringify(setup.settings ?? {}) };
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    setup.prepare?.(folder);
    const { page, quit, backups } = await launch(folder, setup);
    page.setDefaultTimeout(20_000);
    const window = new Window(page, folder, setup, quit, backups);
    await window.loaded();
    return window;
  }

  async close() {
    await this.quit();
    rmSync(this.folder, { recursive: true, force: true });
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.loaded();
  }

  /** Waits until VS Code has backed up this unsaved text of the latest file from `openNewBoard`. */
  async backsUp(text: string) {
    const name = `${basename(this.folder)}/${this.file}`;
    const readBackups = () =>
      readdirSync(this.backups, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
    // A backup is a line that names the document, followed by its text.
    await eventually(
      () => readBackups().some((backup) => backup.includes(name) && backup.endsWith(text)),
      true,
    );
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  write(name: string, text: string | Buffer) {
    writeFileSync(join(this.folder, name), text);
  }

  /** The Explorer's rows move when it hears of a new file, perhaps under the click. */
  async openFile(name: string) {
    const row = this.page
      .locator('.explorer-folders-view')
      .getByRole('treeitem', { name, exact: true });
    const label = this.page.locator('.editor-group-container.active .tab.active .label-name');
    await eventually(async () => {
      await row.dblclick();
      await label.filter({ hasText: name }).waitFor({ timeout: 8000 });
    }, undefined);
  }

  async openBoard(name: string) {
    await this.openFile(name);
    return this.board().ready();
  }

  /** Opens the board of a new file with this text. */
  async openNewBoard(text: string | Buffer) {
    this.file = `${++this.fileCount}.grid`;
    this.write(this.file, text);
    await this.command('Refresh Explorer');
    return this.openBoard(this.file);
  }

  /** Saves the latest file from `openNewBoard`, and waits for this text on disk. */
  async savesAs(text: string) {
    await this.press('Ctrl+S');
    await eventually(() => this.read(this.file), text);
  }

  async closeEditors() {
    await this.press('Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    for (let count; (count = await tabs.count()) > 0;) {
      // A tab that was saved on its way out may close by itself, even under the click.
      await eventually(async () => {
        if ((await tabs.count()) < count) return;
        await tabs.last().click({ timeout: 4000 });
        await this.command('View: Revert and Close Editor');
      }, undefined);
      await eventually(async () => (await tabs.count()) < count, true);
    }
    if (await this.page.locator('.notification-toast').count())
      await this.command('Notifications: Clear All Notifications');
  }

  /** One of the boards that are in view, in the order in which they were opened. */
  board(index = 0) {
    const outer = this.page.locator('iframe.webview.ready:visible').nth(index).contentFrame();
    return new BoardDriver(this.page, outer.locator('#active-frame').contentFrame());
  }

  async command(title: string) {
    // A webview that has just loaded takes the focus, which closes the palette.
    const attempt = async () => {
      const input = this.page.locator('.quick-input-box input');
      if (!(await input.isVisible())) await this.page.locator('.command-center-center').click();
      await this.page.mouse.move(0, 0); // Or a tooltip would come to cover the tabs.
      await input.fill(`>${title}`, { timeout: 2000 });
      await this.pick(title, 4000);
    };
    await eventually(attempt, undefined);
  }

  /** Finds and clicks a row in one step, because the list recycles its rows. */
  async pick(label: string, timeout?: number) {
    await this.page.waitForFunction(
      (wanted) => {
        const rows = [...document.querySelectorAll('.quick-input-list .monaco-list-row')];
        const row = rows.find(
          (each) =>
            each.checkVisibility() && each.querySelector('.label-name')?.textContent === wanted,
        );
        row?.click();
        return row;
      },
      label,
      { timeout },
    );
  }

  /** Answers the input box that has this title, or holds this value. */
  async answer(prompt: RegExp, text: string) {
    const widget = this.page.locator('.quick-input-widget');
    await eventually(() => widget.innerText(), prompt);
    const input = widget.locator('.quick-input-box input');
    if (isAbsolute(text)) {
      // The file dialog lists its folder and suggests a path late, over whatever has been typed.
      await widget.locator('.monaco-list-row').first().waitFor();
      await eventually(async () => isAbsolute(await input.inputValue()), true);
    }
    await eventually(async () => {
      await input.fill(text);
      return input.inputValue();
    }, text);
    await this.page.keyboard.press('Enter');
  }

  /** Chooses from a context menu, which is opened again if a change of focus closes it. */
  async menu(target: Locator, label: string) {
    const item = this.page.getByRole('menuitem', { name: label });
    const attempt = async () => {
      await target.click({ button: 'right', timeout: 2000 });
      await item.hover({ timeout: 2000 });
      // A new menu ignores clicks for a moment, but it takes keys at once.
      await item.press('Enter', { timeout: 2000 });
    };
    await eventually(attempt, undefined);
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key.replace('Ctrl', 'ControlOrMeta'));
  }

  async showProblems() {
    await this.command('Problems: Focus on Problems View');
  }

  problems() {
    return this.page.locator('.markers-panel .marker-message').allTextContents();
  }

  activeTab() {
    return this.page
      .locator('.editor-group-container.active .tab.active .label-name')
      .textContent();
  }

  tabs() {
    return this.page.locator('.tabs-container .tab .label-name').allTextContents();
  }

  dirtyTabs() {
    return this.page.locator('.tab.dirty').count();
  }

  notification() {
    return this.page.locator('.notification-list-item-message').first().textContent();
  }

  /** VS Code knows no custom editor until its extension host is up, which Git's start shows. */
  private loaded() {
    // Git does not start in an untrusted folder.
    const mark = this.setup.profile?.trust
      ? 'code/didCreateWorkbenchContributions/4'
      : 'code/registerFilesystem/git';
    return this.page.waitForFunction(
      (name) => performance.getEntriesByName(name).length > 0,
      mark,
      { timeout: 90_000 },
    );
  }
}

/** Gives the tests of one `describe` a window, and closes their editors after each. */
export function useWindow(setup: WindowSetup, opened: (window: Window) => void) {
  let window: Window;
  before(async () => opened((window = await Window.open(setup))));
  afterEach(async function () {
    if (this.currentTest.state === 'failed') {
      await window.page.screenshot({
        path: `out/failures/${this.currentTest.title.replace(/\W+/g, '-')}.png`,
      });
    }
    await window.closeEditors();
  });
  after(() => window?.close());
}
