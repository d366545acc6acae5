import assert from 'node:assert/strict';
import { Dirent, mkdirSync, promises, readdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { mock } from 'node:test';
import { findDefinitions, findSolutionsUsing, searchForSolutions } from '../../../src/check';
import { classFinder, empty } from './classes';
import { type Files, RIGHT, writeFiles } from './support';
import { damage, zipOf } from './zips';

const onLinux = process.platform === 'linux' ? it : it.skip;

describe('finding submissions', () => {
  const { scratch, temporary, search } = classFinder();
  const find = async (name: string, files: Files, pattern = '') =>
    (await search(name, files, pattern)).map(
      ({ shown, problem }) => `${shown}${problem?.startsWith('No solution') ? ' (none)' : ''}`,
    );

  it('gives a row to all that could be a submission in a flat folder, and to nothing else', async () => {
    const handedIn = empty(
      'A1_PARTD.PY',
      'ann.py',
      'Bo_12_link.html',
      'cy.pdf',
      'di.rar',
      'ed.ipynb',
    );
    const rest = empty(
      'marks_2027_a.csv',
      'README.md',
      'Thumbs.db',
      'test_a1_partd.py',
      'Flo_34_58_cells.py',
    );
    const found = await find('flat', {
      ...handedIn,
      ...rest,
      'Flo_34_56_a1_partd.py': `# With thanks to ann\nimport cells\n${RIGHT}`,
      'Flo_34_57_a1_partc.py': '',
      'gus.txt': RIGHT,
    });
    assert.deepEqual(found, [
      'A1_PARTD.PY',
      'ann.py',
      'Bo_12_link.html (none)',
      'cy.pdf',
      'di.rar',
      'ed.ipynb',
      'Flo_34_56_a1_partd.py',
      'gus.txt',
    ]);
  });

  it('gives a project one verdict, and says what it passed over', async () => {
    const files = {
      'a/a1_partd.py': '',
      'a/mytry.py': RIGHT,
      'a/more/x.py': RIGHT,
      'a/yet/x.py': RIGHT,
    };
    const other = empty('b/old/a1_partd.py', 'b/repo/src/a1_partd.py', 'b/docs/a.txt');
    const found = await search('projects', { ...files, ...other });
    assert.deepEqual(
      found.map(({ shown }) => shown),
      ['a/a1_partd.py', 'b/repo/src/a1_partd.py'],
    );
    assert.match(found[0].warnings[0], /: mytry\.py, more.x\.py and yet.x\.py\.$/);
    assert.match(found[1].warnings[0], /: old.a1_partd\.py\.$/);
  });

  it("takes neither a student's pictures nor their other folders for students", async () => {
    const found = await find('extras', {
      ...empty('a/a1_partd.py', 'a/IMG_2027_1.png', 'a/IMG_2027_2.png'),
      ...empty('b/repo/a1_partd.py', 'b/notes/x.txt', 'c/repo/a1_partd.py', 'c/report.pdf'),
    });
    assert.deepEqual(found, ['a/a1_partd.py', 'b/repo/a1_partd.py', 'c/repo/a1_partd.py']);
  });

  it('finds loose files in a zipped folder, and in a section', async () => {
    const files = { 'all/ann.py': RIGHT, 'all/bo.py': '' };
    assert.deepEqual(await find('wrapped', { 'a.zip': await zipOf(files) }, 'a.zip'), [
      'a.zip/all/ann.py',
      'a.zip/all/bo.py',
    ]);
    const section = { 'all/ann.py': RIGHT, 'all/bo.py': RIGHT, 'cy/a1_partd.py': '' };
    assert.deepEqual(await find('section', section), Object.keys(section));
  });

  it('offers the editor every solution on disk, and nothing else', async () => {
    const folder = join(scratch(), 'workspace');
    const solutions = { 'a1_partd.py': '', 'mytry.py': RIGHT };
    const zip = await zipOf(solutions);
    writeFiles(folder, {
      ...solutions,
      'a.zip': zip,
      'b.py.txt': RIGHT,
      ...empty('c.py', 'd/e.ipynb'),
    });
    const found = await searchForSolutions(folder);
    assert.deepEqual(
      found.map((path) => relative(folder, path)),
      Object.keys(solutions),
    );
  });

  for (const pattern of ['*', '*/*', '?']) {
    it(`gives each student in a section one row, from class/${pattern}`, async () => {
      const files = empty(
        'a/ann/a1_partd.py',
        'a/bo/essay.txt',
        'b/cy/src/a1_partd.py',
        'b/cy/docs/x.md',
      );
      mkdirSync(join(scratch(), 'class (1)', 'b', 'di'), { recursive: true });
      mkdirSync(join(scratch(), 'class (1)', 'c', 'ed'), { recursive: true });
      assert.deepEqual(await find('class (1)', files, pattern), [
        'a/ann/a1_partd.py',
        'a/bo (none)',
        'b/cy/src/a1_partd.py',
        'b/di (none)',
        'c/ed (none)',
      ]);
    });
  }

  onLinux('finds folders and files whose names are in Latin-1', async () => {
    const folder = join(scratch(), 'latin');
    const named = (name: string) =>
      Buffer.concat([Buffer.from(folder), Buffer.from(name, 'latin1')]);
    mkdirSync(named('/José'), { recursive: true });
    writeFiles(folder, { 'README.md': RIGHT });
    for (const name of ['/José/a1_partd.py', '/Zoë.py'])
      symlinkSync(join(folder, 'README.md'), named(name));
    assert.deepEqual(await find('latin', {}), ['José/a1_partd.py', 'Zoë.py']);
    assert.deepEqual(await find('latin', {}, 'Jos\uFFFD'), ['José/a1_partd.py']);
  });

  it('keeps apart the entries of a zip that a disk would not, and keeps them inside', async () => {
    const plain = await zipOf(
      empty('ann/a1_partd.py', 'Ann/a1_partd.py', 'aux/a1_partd.py', 'XX/XX/out.py'),
    );
    const zip = Buffer.from(plain.toString('latin1').replaceAll('XX/', '../'), 'latin1');
    const found = await search('names', { 'all.zip': zip }, 'all.zip');
    assert.deepEqual(
      found.map(({ shown }) => shown.replace('all.zip/', '')),
      ['(2) Ann/a1_partd.py', 'ann/a1_partd.py', 'aux_/a1_partd.py', 'out.py'],
    );
    assert.ok(found.every(({ file }) => file.path.startsWith(join(temporary(), 'zip-'))));
    assert.ok(!readdirSync(temporary()).includes('out.py'));
  });

  it('names a zip that is damaged or past a limit, and goes on to the next', async () => {
    const inside = async (depth: number, files: Files): Promise<Buffer> =>
      zipOf(depth === 1 ? files : { 'in.zip': await inside(depth - 1, files) });
    const work = { 'a1_partd.py': RIGHT };
    const damaged = damage(await zipOf(work, false), 'def overflow');
    const found = await search('limits', {
      'a.zip': await inside(5, work),
      'b.zip': await inside(4, empty(...Array.from({ length: 626 }, (_, n) => `${n}.py`))),
      'c.zip': await inside(4, { 'big.zip': Buffer.alloc(17 * 2 ** 20) }),
      'd.zip': damaged,
      'e.zip': await inside(4, work),
    });
    assert.deepEqual(
      found.map(({ problem }) => problem?.match(/read: it (.*?)\./)?.[1]),
      [
        'lies inside 4 other zips',
        'is past a limit of 625 files',
        'is past a limit of 16 MiB',
        'is damaged',
        undefined,
      ],
    );
  });

  it('lets a bad entry of a zip cost only its own student, and names it', async () => {
    const deep = `${'d/'.repeat(40)}a1_partd.py`;
    const long = `${`${'n'.repeat(190)}/`.repeat(30)}notes.txt`;
    const whole = await zipOf(
      {
        'ann/a1_partd.py': RIGHT,
        'ann/report.pdf': 'first mark',
        'bo/a1_partd.py': 'import helpers',
        'bo/helpers.py': 'second mark',
        'cy/essay.pdf': 'third mark',
        [`di/${deep}`]: RIGHT,
        'ed/a1_partd.py': RIGHT,
        [`ed/${long}`]: '',
        'flo/a1_partd.py': RIGHT,
      },
      false,
    );
    const zip = ['first mark', 'second mark', 'third mark'].reduce(damage, whole);
    const found = await search('entries', { 'all.zip': zip }, 'all.zip');
    assert.deepEqual(
      found.map(({ student, problem }) => [student, problem?.split('. ')[0]]),
      [
        ['ann', undefined],
        ['bo', 'helpers.py cannot be read: it is damaged'],
        ['cy', 'essay.pdf cannot be read: it is damaged'],
        ['di', 'd cannot be read: it is nested 32 folders deep'],
        ['ed', undefined],
        ['flo', undefined],
      ],
    );
    assert.match(found[0].warnings[0], /^report\.pdf cannot be read: it is damaged/);
    assert.deepEqual(found[5].warnings, []);
  });

  onLinux("follows no link out of a student's folder", async () => {
    const folder = join(scratch(), 'links');
    writeFiles(folder, { 'ann/a1_partd.py': RIGHT, 'bo/a1_partd.py': 'import helpers' });
    mkdirSync(join(folder, 'cy'));
    symlinkSync('../ann/a1_partd.py', join(folder, 'bo/helpers.py'));
    symlinkSync('../ann', join(folder, 'cy/work'));
    assert.deepEqual(
      (await search('links', {})).map(({ problem }) => problem?.split(' to ')[0]),
      [undefined, 'helpers.py is a link', 'work is a link'],
    );
  });

  it('opens a folder that the listing calls a link, as Windows does for OneDrive', async () => {
    const { readdir } = promises;
    const asReparsePoint = (item: Dirent) =>
      Object.assign(item, { isSymbolicLink: () => true, isDirectory: () => false });
    const listing = mock.method(promises, 'readdir', async (...args: [string, never]) =>
      (await readdir(...args)).map((item: unknown) =>
        item instanceof Dirent ? asReparsePoint(item) : item,
      ),
    );
    try {
      const files = empty('ann/work/a1_partd.py', 'bo/work/a1_partd.py');
      assert.deepEqual(await find('OneDrive', files), Object.keys(files));
      assert.ok(listing.mock.callCount() > 0);
    } finally {
      listing.mock.restore();
    }
  });

  it('finds solutions by name or by their def, and the folders that have none', async () => {
    const found = await find('class [a]', {
      's10/src/deep/a1_partd.py': '',
      's2/mine.py': `\uFEFFdef overflow(grid, queue): pass`,
      's2/test_mine.py': 'from mine import overflow\n    def overflow(self): pass',
      's3/notes.txt': 'To do',
      's3/venv/lib/other.py': RIGHT,
      'loose.py': RIGHT,
      '__MACOSX/s2/a1_partd.py': '',
      '.git/a1_partd.py': '',
    });
    assert.deepEqual(found, ['loose.py', 's2/mine.py', 's3 (none)', 's10/src/deep/a1_partd.py']);
  });

  it('finds a solution despite capitals in its name or a space in its def', async () => {
    const files = { 'a/A1_PartD.py': '', 'b/mine.py': 'def overflow (grid, queue): pass' };
    assert.deepEqual(await find('spelling', files), ['a/A1_PartD.py', 'b/mine.py']);
  });

  it('skips a Python environment of any name, but not a student who works in one', async () => {
    const found = await find('environments', {
      'a/a1_partd.py': '',
      'a/env/pyvenv.cfg': '',
      'a/env/lib/other.py': RIGHT,
      'b/a1_partd.py': '',
      'b/pyvenv.cfg': '',
      'marking/pyvenv.cfg': '',
    });
    assert.deepEqual(found, ['a/a1_partd.py', 'b/a1_partd.py']);
  });

  it("does not take the folders of one student's project for students", async () => {
    assert.deepEqual(await find('own', { 'a1_partd.py': '', 'docs/a.txt': '' }), ['a1_partd.py']);
  });

  it('finds a half-finished or misspelt file, but not a helper that a solution imports', async () => {
    const found = await find('unfinished', {
      'a/mine.py': 'def get_overflow_list(grid): pass',
      'b/mine.py': 'def overFlow(grid, queue): pass',
      'c/mine.py': 'from cells import *\ndef overflow(grid, queue): pass',
      'c/cells.py': 'def get_overflow_list(grid): pass',
      'd/game.py': 'def is_overflow(cell): pass',
    });
    assert.deepEqual(found, [...['a', 'b', 'c'].map((name) => `${name}/mine.py`), 'd (none)']);
  });

  it('finds the solution that is meant by the file in front', async () => {
    const folder = join(scratch(), 'in front');
    writeFiles(folder, {
      'a1_partd.py': '',
      'mytry.py': 'import helper\ndef overflow(grid, queue): pass',
      'helper.py': 'def get_overflow_list(grid): pass',
      'typo.py': 'def overfow(grid, queue): pass',
      'other.py': '',
    });
    const meant = async (name: string) =>
      (await findSolutionsUsing(join(folder, name))).map((path) => relative(folder, path));
    assert.deepEqual(await meant('mytry.py'), ['mytry.py']);
    assert.deepEqual(await meant('helper.py'), ['mytry.py']);
    assert.deepEqual(await meant('typo.py'), ['typo.py']);
    assert.deepEqual(await meant('other.py'), ['a1_partd.py', 'mytry.py', 'typo.py']);
  });

  it('finds the line of each def, and prefers the right spelling to a near one', () => {
    const source =
      'def overflows(c): pass\r\ndef getOverflowLst(g): pass\r\n\r\ndef overflow (g, q):';
    assert.deepEqual(findDefinitions(source), [
      { name: 'get_overflow_list', spelt: 'getOverflowLst', line: 2 },
      { name: 'overflow', spelt: 'overflow', line: 4 },
    ]);
  });

  it('reports a folder with nothing in it to check', async () => {
    assert.deepEqual(await find('bare', { 'README.md': '' }), [' (none)']);
  });
});
