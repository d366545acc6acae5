import assert from 'node:assert/strict';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { SolutionStore } from '../../../src/host/solutions/solution-store';
import { scratchFolder } from '../cli/scratch';

const RIGHT = readFileSync('test/fixtures/solutions/right/stable/plain.py', 'utf8');
/** It fails as it is imported, and so is checked quickly. */
const BROKEN = 'import helper\nraise ValueError\ndef overflow(grid, queue): pass\n';
const BOARD = {
  uri: 'file:///a.grid',
  grid: [
    [2, 0],
    [0, 0],
  ],
  stop: 'stable' as const,
};

describe('the store of solutions', function () {
  this.timeout(60_000);
  const scratch = scratchFolder();
  let folder: string;
  let store: SolutionStore;
  let editor: { trusted: boolean; unsaved: Set<string>; stop: 'stable' | 'takeover' };
  /** Called when a check has read its files, and is about to run them. */
  let whileChecking: () => unknown;

  const at = (name: string) => join(folder, name);
  const names = () => store.all.map(({ path }) => relative(folder, path).replaceAll('\\', '/'));
  const write = (name: string, text: string) => {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
    return store.scan(at(name));
  };
  const rename = (from: string, to: string) => {
    renameSync(at(from), at(to));
    return Promise.all([store.scan(at(from)), store.scan(at(to))]);
  };
  const type = (name: string) => {
    editor.unsaved.add(at(name));
    return store.fileEdited(at(name));
  };
  const checked = async (name = 'a.py') => {
    await write(name, BROKEN);
    const solution = store.find(at(name));
    return { solution, result: await solution.judge() };
  };

  beforeEach(() => {
    folder = mkdtempSync(join(scratch(), 'work-'));
    editor = { trusted: true, unsaved: new Set(), stop: 'stable' };
    whileChecking = () => undefined;
    store = new SolutionStore({
      isTrusted: () => editor.trusted,
      isUnsaved: (path) => editor.unsaved.has(path),
      stopRule: () => editor.stop,
      python: async () => void (await whileChecking()),
    });
  });
  afterEach(() => store.dispose());

  it('finds solutions as they come, but not their helpers or other Python', async () => {
    await write('a.py', BROKEN);
    await write('helper.py', 'def get_overflow_list(grid): pass\n');
    await write('other.py', 'print(1)\n');
    mkdirSync(at('class/ana'), { recursive: true });
    writeFileSync(at('class/ana/a1_partd.py'), '');
    await store.scan(at('class'));
    assert.deepEqual(names(), ['a.py', 'class/ana/a1_partd.py']);
  });

  it('keeps a result through news of a change that changed nothing', async () => {
    const { solution, result } = await checked();
    await write('a.py', BROKEN);
    await write('notes.py', 'x = 1');
    await type('notes.py');
    assert.deepEqual([result.freshness, solution.needsCheck], ['current', false]);
  });

  it('gives a current result after an edit, a save and a second check', async () => {
    const { solution, result } = await checked();
    await type('a.py');
    assert.deepEqual([result.freshness, solution.needsCheck], ['edited', false]);
    editor.unsaved.clear();
    await write('a.py', RIGHT);
    assert.deepEqual([result.freshness, solution.needsCheck], ['obsolete', true]);

    whileChecking = () => store.scan(at('a.py')); // The watcher tells of the save late.
    const { verdict, freshness } = await solution.judge();
    assert.deepEqual([verdict.verdict, freshness], ['pass', 'current']);
  });

  it('has its result back when an edit is undone', async () => {
    const { result } = await checked();
    await type('a.py');
    editor.unsaved.clear();
    await store.scan(at('a.py'));
    assert.equal(result.freshness, 'current');
  });

  it('sees a file replaced by another of the same size and time', async () => {
    const { result } = await checked();
    utimesSync(at('a.py'), 1000, 1000);
    await store.scan(at('a.py'));
    assert.equal(result.freshness, 'current');
    writeFileSync(at('a.py'), BROKEN.replace('pass', 'exit'));
    utimesSync(at('a.py'), 1000, 1000);
    await store.scan(at('a.py'));
    assert.equal(result.freshness, 'obsolete');
  });

  it('follows a helper that comes, is edited and goes', async () => {
    const { solution, result } = await checked();
    await write('helper.py', 'x = 1\n');
    assert.equal(result.freshness, 'obsolete');
    const second = await solution.judge();
    await type('helper.py');
    assert.equal(second.freshness, 'edited');
    rmSync(at('helper.py'));
    await store.scan(at('helper.py'));
    assert.equal(second.freshness, 'obsolete');
  });

  it('knows of an edit or a save that comes before or during a check', async () => {
    const { solution } = await checked();
    whileChecking = () => write('a.py', `${BROKEN}\n`);
    assert.equal((await solution.judge()).freshness, 'obsolete');
    whileChecking = () => type('a.py');
    assert.equal((await solution.judge()).freshness, 'edited');
    whileChecking = () => undefined;
    assert.equal((await solution.judge()).freshness, 'edited');
  });

  it('has no result for a file that was renamed, and renamed back', async () => {
    const { result } = await checked();
    await rename('a.py', 'b.py');
    assert.deepEqual([names(), result.freshness], [['b.py'], 'obsolete']);
    await rename('b.py', 'a.py');
    assert.deepEqual([names(), store.find(at('a.py')).checked], [['a.py'], undefined]);
  });

  it('follows a folder that is renamed or deleted, and leaves one with a longer name', async () => {
    await write('work/a.py', BROKEN);
    await write('work2/a.py', BROKEN);
    await rename('work', 'final');
    assert.deepEqual(names(), ['work2/a.py', 'final/a.py']);
    rmSync(at('final'), { recursive: true });
    await store.scan(at('final'));
    store.forget(at('work'));
    assert.deepEqual(names(), ['work2/a.py']);
  });

  it('ends the check of a file that is deleted, and then says nothing more of it', async () => {
    const { solution } = await checked();
    const kinds = [];
    whileChecking = () => {
      store.onDidChange(({ kind }) => kinds.push(kind));
      rmSync(solution.path);
      return store.scan(solution.path);
    };
    assert.equal(await solution.judge(), undefined);
    assert.deepEqual(kinds, ['removed']);
    await assert.rejects(store.track(solution.path), /a\.py was not found/);
  });

  it('ties a check to the setting, and a comparison to its board', async () => {
    const { solution } = await checked();
    const [check, comparison] = await Promise.all([solution.judge(), solution.judge(BOARD)]);
    editor.stop = 'takeover';
    await store.scan(solution.path);
    assert.deepEqual([check.freshness, comparison.freshness], ['obsolete', 'current']);
    store.boardEdited(BOARD.uri);
    assert.equal(comparison.freshness, 'obsolete');
  });

  it('gives two checks that overlap the same result, and a cancelled one none', async () => {
    const { solution, result } = await checked();
    const [first, second] = await Promise.all([solution.judge(), solution.judge()]);
    assert.ok(first === second && second === solution.checked && second !== result);

    const stop = new AbortController();
    whileChecking = () => stop.abort();
    assert.equal(await solution.judge(undefined, stop.signal), undefined);
    assert.deepEqual([solution.isChecking, solution.checked], [false, second]);
  });

  it('runs nothing in a workspace that is not trusted', async () => {
    editor.trusted = false;
    await assert.rejects(checked(), /trusted workspace/);
  });
});
