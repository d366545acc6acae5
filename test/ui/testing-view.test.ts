import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { useWindow, type Window } from '../support/window';
import { announcing, awaitAnnouncement } from '../unit/check/support';

const FILE = 'a1_partd.py';
const RIGHT = readFileSync('test/fixtures/solutions/right/stable/plain.py', 'utf8');
const ONE_FAULT = RIGHT.replace('return 0', 'return len(a_queue)').replace(
  '1 + overflow',
  'overflow',
);
const TWO_FAULTS = ONE_FAULT.replace('abs(grid[row][col]) >=', 'grid[row][col] >=');

/** Each test has a window of its own, since VS Code keeps a window's results. */
function inNewWindow(title: string, source: string, test: (view: TestingView) => Promise<void>) {
  describe('the Testing view', function () {
    this.timeout(180_000);
    let window: Window;
    useWindow({ files: { [FILE]: source } }, (opened) => (window = opened));
    it(title, async () => {
      const view = new TestingView(window);
      await view.open();
      await test(view);
    });
  });
}

class TestingView {
  constructor(readonly window: Window) {}

  get page() {
    return this.window.page;
  }

  path(name: string) {
    return join(this.window.folder, name);
  }

  /** No file has been opened yet. */
  async open() {
    await this.page.getByRole('tab', { name: /^Testing/ }).click();
    await this.shows(`${FILE}: Not yet run`);
  }

  /** Waits for the solutions' rows, as in "a.py: Passed, outdated". */
  async shows(...expected: string[]) {
    const rows = this.page.locator('.test-explorer .monaco-list-row[aria-level="1"]');
    const read = async () =>
      (await rows.evaluateAll((all) => all.map((row) => row.ariaLabel))).map((label) => {
        const [, name, state] = /^(\S+).*?\(([\w ]+)\)/.exec(label);
        return `${name}: ${state}${label.includes('outdated') ? ', outdated' : ''}`;
      });
    await eventually(read, expected);
  }

  /** Waits for the runs to end, with this many failures on the view's badge. */
  async counts(failures: number) {
    const badge = this.page.getByRole('tab', { name: /^Testing/ });
    await eventually(() => badge.locator('.codicon-loading').count(), 0);
    await eventually(async () => Number(await badge.innerText()), failures);
  }

  messages() {
    return this.page.locator('.test-error-content-widget').count();
  }

  async openFile(name: string) {
    // Quick Open lists the files once as it opens, and may not yet know of a new one.
    await eventually(async () => {
      await this.window.press('Escape', 'Ctrl+P');
      await this.page.locator('.quick-input-box input').fill(name);
      await this.window.pick(name, 4000);
    }, undefined);
    await eventually(() => this.window.activeTab(), name);
  }

  /** Replaces the text in the editor, and does not save it. */
  async type(text: string) {
    await this.window.command('View: Focus First Editor Group');
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.window.press('Escape', 'Ctrl+A', 'Ctrl+V');
    await eventually(() => this.window.dirtyTabs(), 1);
  }

  runAll() {
    return this.window.command('Test: Run All Tests');
  }
}

inNewWindow('saves and checks an edited file, and gives current results', RIGHT, async (view) => {
  const { window, page } = view;
  await view.openFile(FILE);
  await view.type(TWO_FAULTS);
  await view.runAll();
  await view.shows(`${FILE}: Failed`);
  await view.counts(2);
  assert.equal(window.read(FILE), TWO_FAULTS);

  await view.type(RIGHT);
  await view.shows(`${FILE}: Failed, outdated`);
  await window.press('Ctrl+Z');
  await view.shows(`${FILE}: Failed`);
  await view.counts(2);

  await view.type(RIGHT);
  await page.locator('.testing-run-glyph').first().click();
  await view.shows(`${FILE}: Passed`);

  await view.type(ONE_FAULT);
  await window.press('Ctrl+S');
  await view.shows(`${FILE}: Passed, outdated`);
  await view.runAll();
  await view.shows(`${FILE}: Failed`);
  await view.counts(1);
  assert.equal(await page.locator('.notification-toast').count(), 0);
});

inNewWindow('gives one result for each run', RIGHT, async (view) => {
  await view.page.setViewportSize({ width: 1280, height: 1200 });
  await view.runAll();
  await view.shows(`${FILE}: Passed`);
  await view.counts(0);
  await view.runAll();
  const results = view.page.locator('.test-output-peek-tree');
  await eventually(() => results.innerText(), /\b1 older result/);
});

inNewWindow('checks continuously, however the file changes', RIGHT, async (view) => {
  const { window } = view;
  await view.openFile(FILE);
  await window.command('Test: Start Continuous Run');
  await view.shows(`${FILE}: Passed`);
  window.write(FILE, TWO_FAULTS);
  await view.shows(`${FILE}: Failed`);
  await view.counts(2);

  await view.type(RIGHT);
  await window.press('Ctrl+S');
  await view.shows(`${FILE}: Passed`);

  renameSync(view.path(FILE), view.path('mine.py'));
  await view.shows('mine.py: Passed');
  await view.openFile('mine.py');
  await view.type(ONE_FAULT);
  await window.press('Ctrl+S');
  await view.shows('mine.py: Failed');
});

inNewWindow('ends the check in progress when a continuous run stops', RIGHT, async (view) => {
  const { window } = view;
  await window.command('Test: Start Continuous Run');
  await view.shows(`${FILE}: Passed`);
  const name = randomUUID();
  window.write(FILE, `${announcing(name)}while True: pass\n${RIGHT}`);
  await awaitAnnouncement(name);
  await window.command('Test: Stop Continuous Run');
  // Left to run, it would end as an error.
  await view.shows(`${FILE}: Skipped`);
});

inNewWindow('has no result for a file that was renamed and renamed back', RIGHT, async (view) => {
  await view.runAll();
  await view.shows(`${FILE}: Passed`);
  renameSync(view.path(FILE), view.path('mine.py'));
  await view.shows('mine.py: Not yet run');
  view.window.write('mine.py', TWO_FAULTS);
  renameSync(view.path('mine.py'), view.path(FILE));
  await view.shows(`${FILE}: Not yet run`);
});

inNewWindow('drops the marks of a file that is replaced or deleted', TWO_FAULTS, async (view) => {
  const { window } = view;
  window.write('b.py', ONE_FAULT);
  await view.shows(`${FILE}: Not yet run`, 'b.py: Not yet run');
  await view.openFile(FILE);
  await view.runAll();
  await view.counts(3);
  await eventually(() => view.messages(), 2);
  await window.closeEditors();

  window.write(FILE, `# Mended\n${RIGHT}`);
  await view.counts(1);
  await view.shows(`${FILE}: Failed, outdated`, 'b.py: Failed');
  await view.openFile(FILE);
  await view.openFile('b.py');
  await eventually(() => view.messages(), 1);
  await view.openFile(FILE);
  await eventually(() => view.messages(), 0);

  rmSync(view.path('b.py'));
  await view.counts(0);
  await view.shows(`${FILE}: Failed, outdated`);
});

inNewWindow('counts no failure from before a reload', TWO_FAULTS, async (view) => {
  await view.runAll();
  await view.counts(2);
  await view.window.reload();
  await view.page.getByRole('tab', { name: /^Testing/ }).waitFor();
  await view.window.command('Testing: Focus on Test Explorer View');
  await eventually(() => view.page.locator('.result-summary').innerText(), /^0\/0/);
  await view.counts(0);
});
