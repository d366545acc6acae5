// The three laws of docs/marking.md, over random trees of files.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { checkSubmission, errorVerdict, type Submission } from '../../../src/check';
import { classFinder } from './classes';
import type { Files } from './support';
import { zipOf } from './zips';

const SOLUTION = 'import helpers\ndef overflow(grid, queue): pass';
const CONTENTS = [SOLUTION, 'import helpers', 'def get_overflow_list(grid): pass', ''];
const FILES = ['a1_partd.py', 'helpers.py', 'mine.py', 'a1_partc.py', 'report.pdf', 'x.ipynb'];
const FOLDERS = ['', '', '', 'src/', 'old/', 'work/', 'work/final/', 'docs/'];
const STUDENTS = ['ann', 'bohdan', 'chidi', 'dolores', 'eun'];

/** The path in a download of one student's file. Only a folder can hold further folders. */
type Layout = (student: string, id: number, file: string, attempt: number) => string;
const LAYOUTS: Layout[] = [
  (student, _, file) => `${student}/${file}`,
  (student, id, file) => `${student}_${id}_assignsubmission_file/${file}`,
  (student, id, file) => `${student}_${id}_assignsubmission_file_${basename(file)}`,
  (student, id, file, attempt) => `${id}-7 - ${student} - Feb ${attempt}, 2027 901 AM/${file}`,
  (student, _, file, attempt) =>
    `A_1_${student}_attempt_2027-02-0${attempt}-09-00-00_${basename(file)}`,
  (student, id, file, attempt) => {
    const upload = `${attempt}${FILES.indexOf(basename(file))}`;
    return `${student}_${id}_${upload}_${basename(file).replace('.', `-${attempt}.`)}`;
  },
  (student, id, file) => `${student}_${id}_${basename(file)}`,
];

const upload = fc.record({
  folder: fc.constantFrom(...FOLDERS),
  name: fc.constantFrom(...FILES, 'a1_partd.py'),
  contents: fc.constantFrom(...CONTENTS),
  attempt: fc.integer({ min: 1, max: 2 }),
});

/** A class in which each file says whose it is. Students may arrive in different layouts. */
const download = fc
  .array(
    fc.record({
      layout: fc.constantFrom(...LAYOUTS),
      uploads: fc.array(upload, { minLength: 1, maxLength: 5 }),
    }),
    { minLength: 2, maxLength: STUDENTS.length },
  )
  .map((students) => {
    const files: Record<string, string> = {};
    for (const [index, { layout, uploads }] of students.entries()) {
      for (const { folder, name, contents, attempt } of uploads) {
        const path = layout(STUDENTS[index], 101 + index, folder + name, attempt);
        files[path] = `# by ${STUDENTS[index]}\n${contents}`;
      }
    }
    return files;
  });

/** Any tree at all, with no owners. */
const anyTree = fc
  .array(
    fc.tuple(
      fc.array(fc.constantFrom('a', 'b', 'c', 'src', 'old', 'x_1_assignsubmission_file'), {
        maxLength: 4,
      }),
      fc.constantFrom('', '', 'DSA_456_', 'ann_', 'bo_41_9_', 'test_'),
      fc.constantFrom(...FILES),
      fc.constantFrom(...CONTENTS),
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((files) =>
    Object.fromEntries(
      files.map(([folders, prefix, name, text]) => [[...folders, prefix + name].join('/'), text]),
    ),
  );

describe('the laws of a class', () => {
  const { search, temporary } = classFinder();
  let count = 0;
  const settings = { seed: 2027, numRuns: 150 };

  async function rowsOf(files: Files, wrapper: string, isZipped: boolean) {
    const wrapped = Object.fromEntries(
      Object.entries(files).map(([path, contents]) => [wrapper + path, contents]),
    );
    return search(`class ${++count}`, isZipped ? { 'all.zip': await zipOf(wrapped) } : wrapped);
  }

  function assertAccountedFor(
    path: string,
    contents: string,
    rows: (Submission & { shown: string })[],
  ) {
    const isSolution = path.endsWith('.py') && contents.includes('def overflow');
    if (!isSolution && !/(?<!test_)a1_partd|\.ipynb$/.test(path)) return;
    const isChecked = rows.some(({ shown }) => shown.endsWith(path));
    const remarks = rows
      .flatMap((row) => [...row.notes, ...row.warnings, ...row.severalRows])
      .join();
    assert.ok(isChecked || remarks.includes(basename(path)), `${path} is not mentioned`);
  }

  /** All the Python that a solution could import from where it is checked. */
  async function reachableCode(row: Submission): Promise<string> {
    let code = '';
    await checkSubmission(row, temporary(), async (path) => {
      const names = row.problem ? [] : readdirSync(dirname(path), { recursive: true });
      const modules = names.map(String).filter((name) => name.endsWith('.py'));
      code = modules.map((name) => readFileSync(join(dirname(path), name), 'utf8')).join('\n');
      return errorVerdict(path, 'stable', '');
    });
    return code;
  }

  const arrival = [fc.constantFrom('', 'export/'), fc.boolean()] as const;

  it('loses no solution and no student, and mixes no two students', async function () {
    this.timeout(120_000);
    const laws = fc.asyncProperty(download, ...arrival, async (files, wrapper, isZipped) => {
      const rows = await rowsOf(files, wrapper, isZipped);
      const ownersIn = (text: string) => STUDENTS.filter((student) => text.includes(student));
      for (const [path, contents] of Object.entries(files)) {
        const [owner] = ownersIn(path);
        const own = rows.filter(({ student }) => student.includes(owner));
        assert.ok(own.length > 0, `${owner} has no row`);
        assertAccountedFor(path, contents, own);
      }
      for (const row of rows) {
        const seen = [row.student, row.shown, row.problem, await reachableCode(row)].join();
        assert.equal(ownersIn(seen).length, 1, seen);
      }
    });
    await fc.assert(laws, settings);
  });

  it('checks or mentions every solution in any tree, and checks none twice', async function () {
    this.timeout(120_000);
    const law = fc.asyncProperty(anyTree, ...arrival, async (files, wrapper, isZipped) => {
      const rows = await rowsOf(files, wrapper, isZipped);
      assert.ok(rows.length > 0);
      assert.equal(new Set(rows.map(({ shown }) => shown)).size, rows.length);
      for (const [path, contents] of Object.entries(files))
        assertAccountedFor(path, contents, rows);
    });
    await fc.assert(law, settings);
  });
});
