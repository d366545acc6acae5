import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { _electron, type Page } from 'playwright-core';
import { launchBrowser, windowUrl } from '../../scripts/browser.mjs';
import { makeProfile, packagedExtension, serve } from '../../scripts/code-server.mjs';
import { Board } from './board';
import { eventually } from './eventually';

export interface Setup {
  files?: Record<string, string | Buffer>;
  /** The workspace's settings. */
  settings?: object;
  /** The user's settings, and whether VS Code asks about trust. Each gets a VS Code of its own. */
  profile?: { settings?: object; trust?: boolean };
  prepare?(folder: string): void;
  size?: { width: number; height: number };
  pixelRatio?: number;
  reducedMotion?: boolean;
}

let browser;
const servers = new Map();

/** A window of a real VS Code, with the packaged extension installed, on a folder of its own. */
export class Window {
  constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly quit: () => Promise<void>,
  ) {}

  static async open(setup: Setup) {
    const folder = mkdtempSync(join(tmpdir(), 'grids-'));
    const files = { ...setup.files, '.vscode/settings.json': JSON.stringify(setup.settings ?? {}) };
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    setup.prepare?.(folder);
    const { page, quit } = await (process.env.DESKTOP_VSCODE ? onDesktop : inBrowser)(
      folder,
      setup,
    );
    page.setDefaultTimeout(20_000);
    const window = new Window(page, folder, quit);
    await window.loaded();
    return window;
  }

  static async shutDown() {
    await browser?.close();
    for (const server of servers.values()) server.stop();
    servers.clear();
    browser = undefined;
  }

  async close() {
    await this.quit();
    rmSync(this.folder, { recursive: true, force: true });
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.loaded();
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  write(name: string, text: string) {
    writeFileSync(join(this.folder, name), text);
  }

  async openFile(name: string) {
    await this.page
      .locator('.explorer-folders-view')
      .getByRole('treeitem', { name, exact: true })
      .dblclick();
  }

  async openBoard(name: string) {
    await this.openFile(name);
    await eventually(() => this.activeTab(), name);
    return this.board().ready();
  }

  /** One of the boards that are in view, in the order in which they were opened. */
  board(index = 0) {
    const outer = this.page.locator('iframe.webview.ready:visible').nth(index).contentFrame();
    return new Board(this.page, outer.locator('#active-frame').contentFrame());
  }

  async command(title: string) {
    await this.page.locator('.command-center-center').click();
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.pick(title);
  }

  /** Finds and clicks a row in one step, because the list recycles its rows. */
  async pick(label: string) {
    await this.page.waitForFunction((wanted) => {
      const rows = [...document.querySelectorAll('.quick-input-list .monaco-list-row')];
      const row = rows.find(
        (each) =>
          each.checkVisibility() && each.querySelector('.label-name')?.textContent === wanted,
      );
      row?.click();
      return row;
    }, label);
  }

  /** Answers the input box that has this title, or holds this value. */
  async answer(prompt: RegExp, text: string) {
    const widget = this.page.locator('.quick-input-widget');
    await eventually(() => widget.innerText(), prompt);
    await widget.locator('.quick-input-box input').fill(text);
    await this.page.waitForTimeout(400); // The file dialog checks the path before it takes Enter.
    await this.page.keyboard.press('Enter');
  }

  async menu(label: string) {
    const item = this.page.getByRole('menuitem', { name: label });
    await item.hover();
    await this.page.waitForTimeout(200); // A new menu ignores clicks for a moment.
    await item.click();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key.replace('Ctrl', 'ControlOrMeta'));
  }

  async showProblems() {
    await this.command('Problems: Focus on Problems View');
  }

  problems() {
    return this.page
      .locator('.markers-panel .marker-message-line, .markers-panel .marker-message')
      .filter({ has: this.page.locator('.monaco-highlighted-label') })
      .locator('.monaco-highlighted-label')
      .allTextContents();
  }

  activeTab() {
    return this.page
      .locator('.editor-group-container.active .tab.active .label-name')
      .textContent();
  }

  dirtyTabs() {
    return this.page.locator('.tab.dirty').count();
  }

  notification() {
    return this.page.locator('.notification-list-item-message').first().textContent();
  }

  private loaded() {
    const isLoaded = () => performance.getEntriesByName('code/didLoadExtensions').length > 0;
    return this.page.waitForFunction(isLoaded, undefined, { timeout: 60_000 });
  }
}

async function inBrowser(folder: string, { profile, size, pixelRatio, reducedMotion }: Setup) {
  const key = JSON.stringify(profile);
  if (!servers.has(key)) servers.set(key, await serve({ vsix: packagedExtension(), ...profile }));
  browser ??= await launchBrowser();
  const context = await browser.newContext({
    viewport: size ?? { width: 1280, height: 800 },
    deviceScaleFactor: pixelRatio,
    reducedMotion: reducedMotion ? 'reduce' : 'no-preference',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  await page.goto(windowUrl(servers.get(key).url, folder));
  const quit = async () => {
    // Leaving the page tells the server to end this window's extension host.
    await page.goto('about:blank').catch(() => undefined);
    await context.close();
  };
  page.on('dialog', (dialog) => void dialog.accept());
  return { page, quit };
}

async function onDesktop(
  folder: string,
  { profile: wanted, size, pixelRatio, reducedMotion }: Setup,
) {
  const executablePath = process.env.DESKTOP_VSCODE;
  const drawnByVSCode = {
    'files.simpleDialog.enable': true,
    'window.dialogStyle': 'custom',
    'window.menuStyle': 'custom',
    'window.titleBarStyle': 'custom',
  };
  const profile = makeProfile({ ...drawnByVSCode, ...wanted?.settings });
  const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
  execFileSync(cli, [...profile.flags, '--install-extension', packagedExtension()], {
    shell: process.platform === 'win32',
  });
  const flags = [
    '--no-sandbox',
    '--skip-welcome',
    `--force-device-scale-factor=${pixelRatio ?? 1}`,
  ];
  if (!wanted?.trust) flags.push('--disable-workspace-trust');
  const app = await _electron.launch({
    executablePath,
    args: [...profile.flags, ...flags, folder],
  });
  const page = await app.firstWindow();
  await page.setViewportSize(size ?? { width: 1280, height: 800 });
  await page.emulateMedia({ reducedMotion: reducedMotion ? 'reduce' : 'no-preference' });
  const quit = async () => {
    await app.evaluate(({ app: electron }) => electron.exit()).catch(() => undefined);
    profile.remove();
  };
  return { page, quit };
}
