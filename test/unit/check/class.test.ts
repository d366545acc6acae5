import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import CLASSES from '../../fixtures/classes.json';
import { commandLine } from '../cli/program';
import { fixture, RIGHT, rightAfter, writeFiles } from './support';
import { zipOf } from './zips';

const wrong = (name: string) => readFileSync(fixture(`wrong/${name}.py`), 'utf8');
const MARKUP = '<img src=x onerror=alert(1)>';

describe('marking a class', () => {
  const { path, run, start } = commandLine();
  const read = (name: string) => readFileSync(path(name), 'utf8');
  /** Starts a process whose temporary folder is a new one. */
  function withTemporary<Result>(name: string, launch: () => Result): Result {
    mkdirSync(path(name));
    const { env } = process;
    process.env = { ...env, TMPDIR: path(name), TEMP: path(name), TMP: path(name) };
    try {
      return launch();
    } finally {
      process.env = env;
    }
  }

  describe('from a zip of zips', () => {
    const EXPECTED = {
      Adaeze: ['pass', /Right on all/],
      Bruno: ['error', /This file is empty/],
      Chiara: ['error', /missing the function overflow/],
      Dmitri: ['fail', /wrong number of items/],
      Esther: ['error', /Jupyter notebook/],
      Farouk: ['pass', /Right on all/],
      Gudrun: ['error', /zip cannot be read: it is cut short/],
      Hiroko: ['error', /UTF-16/],
      Ignacio: ['error', /No solution in this folder/],
      José: ['error', /syntax error/],
      Kwame: ['error', /Jupyter notebook/],
    } as const;
    let [rows, stdout, status]: [Record<string, string>[], string, unknown] = [[], '', 0];

    before(async function () {
      this.timeout(120_000);
      const project = await zipOf({
        'repo/a1_partd.py': wrong('neighbours_together').replace(
          'grid[i][j] = 0',
          `$&  # ${MARKUP}`,
        ),
        'repo/rule.py': wrong('rule'),
        'repo/mytry.py': RIGHT,
        'repo/venv/lib/other.py': RIGHT,
        '__MACOSX/repo/._a1_partd.py': '',
      });
      const first = await zipOf({
        'Adaeze_101_a1_partd.py': RIGHT,
        'Bruno_102_a1_partd.py': '',
        'Chiara_103_a1_partd.py': 'def get_overflow_list(grid):\n    pass',
        'Dmitri_104_a1.zip': project,
        'Esther_105_a1_partd.ipynb': '{"cells": []}',
        'Farouk_106_a1_partd.py.txt': RIGHT,
        'Gudrun_107_a1.zip': project.subarray(0, 100),
      });
      const second = await zipOf({
        'b/Hiroko & Co/a1_partd.py': Buffer.from(`\uFEFF${RIGHT}`, 'utf16le'),
        'b/Ignacio/': '',
        'b/José/A1_PARTD.PY': 'def overflow(',
        'b/Kwame/a1_partd.py': '{\n "cells": [{"source": "null"}]\n}',
      });
      writeFiles(path(), { 'all.zip': await zipOf({ 'a.zip': first, 'b.zip': second }) });
      const args = ['check', 'all.zip', '--csv', 'marks.csv', '--report', join('out', 'pages')];
      ({ stdout, status } = withTemporary('unpacked', () => run(args)));
      rows = parse(read('marks.csv'), { bom: true, columns: true });
    });

    const pages = () => readdirSync(path('out/pages')).filter((name) => name !== 'index.html');
    const pageOf = (student: string) =>
      read(`out/pages/${pages().find((name) => name.includes(student))}`);

    it('gives every student exactly one row, one page and the right verdict', () => {
      assert.equal(status, 1);
      assert.deepEqual([rows.length, pages().length], [11, 11]);
      for (const [student, [verdict, message]] of Object.entries(EXPECTED)) {
        const own = rows.filter(({ file }) => file.includes(student));
        assert.deepEqual(
          own.map((row) => row.verdict),
          [verdict],
          student,
        );
        assert.match(own[0].message, message);
        assert.match(pageOf(student), message);
      }
    });

    it('names files through their zips, and leaves nothing unpacked', () => {
      const file = join('all.zip', 'a.zip', 'Dmitri_104_a1.zip', 'repo', 'a1_partd.py');
      assert.ok(stdout.includes(`${file}:21:`));
      assert.ok(!(stdout + read('marks.csv') + read('out/pages/index.html')).includes('unpacked'));
      assert.deepEqual(readdirSync(path('unpacked')), []);
    });

    it('has a column for each check, the number passed and the causes', () => {
      const { check_step, check_touching, passed, causes, notes } = rows[3];
      assert.deepEqual(
        [check_step, check_touching, passed, causes],
        ['pass', 'fail', '7', 'emptied-in-turn'],
      );
      assert.match(notes, /Not checked.*mytry\.py/);
      assert.match(rows[5].notes, /does not end in \.py/);
    });

    it('gives the same totals on the terminal and in the report', () => {
      const index = read('out/pages/index.html');
      for (const text of [stdout, index]) {
        assert.match(text, /2 passed, 1 failed, 8 errors/);
        assert.match(
          text,
          /Most common mistakes[^]*\b1\b[^]*empties the overflowing cells one at a time/,
        );
      }
      const footer = index.slice(index.indexOf('<tfoot'), index.indexOf('</tfoot'));
      const totals = [...footer.matchAll(/<td>(\d+|–)/g)].map(([, count]) => count);
      assert.deepEqual(
        totals.filter((_, index) => index % 8 === 2),
        ['2', '1', '8'],
      );
      assert.match(stdout, /^touching +2 +1 +8$/m);
      const links = [...index.matchAll(/href="(.*?)"/g)].map(([, link]) =>
        decodeURIComponent(link),
      );
      assert.deepEqual(links.sort(), pages().sort());
    });

    it('makes pages that stand alone, keep source as text and say nothing of anyone else', () => {
      assert.match(pageOf('Dmitri'), /<svg[^]*grid\[i\]\[j\] = 0 {2}# &lt;img/);
      assert.match(pageOf('Hiroko'), /<h1>b\/Hiroko &amp; Co</);
      for (const student of Object.keys(EXPECTED)) {
        const page = pageOf(student);
        assert.deepEqual(
          Object.keys(EXPECTED).filter((name) => page.includes(name)),
          [student],
        );
        assert.doesNotMatch(page, /<(a|img|link|script)\b|all\.zip/);
      }
    });
  });

  describe('from a download', () => {
    const CONTENTS: Record<string, string> = {
      right: RIGHT,
      wrong: RIGHT.replace('cells or None', 'cells'),
      'imports helpers': 'from helpers import get_overflow_list, overflow',
      queue: 'class Queue: pass',
      text: 'Some words.',
    };

    for (const [index, { name, files, rows }] of CLASSES.entries()) {
      it(`${name}, as a folder and as a zip`, async function () {
        this.timeout(120_000);
        const contents = Object.fromEntries(
          Object.entries(files).map(([file, kind]) => [file, CONTENTS[kind]]),
        );
        writeFiles(path(`download ${index}`), contents);
        writeFiles(path(), {
          [`download ${index}.zip`]: await zipOf(contents),
          'a.grid': '2 0\n0 0',
        });
        for (const given of [`download ${index}`, `download ${index}.zip`]) {
          const { stdout } = run(['check', given, '--json', '--grid', 'a.grid']);
          const results: Record<string, string>[] = JSON.parse(stdout).results;
          const isNamed = rows[0][0] !== null;
          assert.deepEqual(
            results.map(({ student, verdict }) => [isNamed ? student : null, verdict]).sort(),
            [...rows].sort(),
          );
        }
      });
    }
  });

  describe('for the grade book', () => {
    const moodle = (student: string, file: string) => `${student}_assignsubmission_file_${file}`;
    let results: Record<string, unknown>[];

    before(function () {
      this.timeout(120_000);
      writeFiles(path('moodle'), {
        [moodle('Ann Lee_11', 'a1_partd.py')]: 'from helpers import *',
        [moodle('Ann Lee_11', 'helpers.py')]: rightAfter('raise KeyError("own")'),
        [moodle('Bo_12', 'essay.pdf')]: '',
        [moodle('Bo_13', 'a1_partd.py')]: RIGHT,
        [moodle('Cy_14', 'a1_partd.py')]: rightAfter('while True: pass'),
      });
      const args = ['check', 'moodle', '--json', '--csv', 'book.csv', '--report', 'book'];
      ({ results } = JSON.parse(run(args).stdout));
    });

    it("has each student's name and id in the JSON, and last in the CSV", () => {
      const students = [
        ['Ann Lee', '11'],
        ['Bo', '12'],
        ['Bo', '13'],
        ['Cy', '14'],
      ];
      assert.deepEqual(
        results.map(({ student, studentId }) => [student, studentId]),
        students,
      );
      const rows: string[][] = parse(read('book.csv'), { bom: true });
      assert.deepEqual(
        rows.map((row) => row.slice(-2)),
        [['student', 'student_id'], ...students],
      );
    });

    it("gives the teacher the download's paths, and the student their own names", () => {
      const { file } = results[0].crash as { file: string };
      assert.equal(file, join('moodle', moodle('Ann Lee_11', 'helpers.py')));
      assert.deepEqual(readdirSync(path('book')).sort(), [
        'Ann Lee.html',
        'Bo (12).html',
        'Bo (13).html',
        'Cy.html',
        'index.html',
      ]);
      assert.match(read('book/Ann Lee.html'), /<h1>Ann Lee<[^]*> helpers\.py:\d+:/);
      assert.doesNotMatch(read('book/Ann Lee.html'), /assignsubmission/);
    });

    it('lists a crash, a lone PDF and an endless loop to look at by hand, once each', () => {
      const [, byHand] = read('book/index.html').split('To look at by hand');
      const names = [...byHand.matchAll(/<th scope="row">(.*?)</g)].map(([, name]) => name);
      assert.deepEqual(names, ['Ann Lee', 'Bo', 'Cy']);
      assert.match(byHand, /line \d+ of helpers\.py[^]*KeyError/);
    });
  });

  it('writes the report though the CSV cannot be written, and says to close that', () => {
    writeFiles(path(), { 'open/ann.py': '', 'open.csv': 'kept' });
    chmodSync(path('open.csv'), 0o444);
    const { status, stderr } = run(['check', 'open', '--csv', 'open.csv', '--report', 'written']);
    assert.match(stderr, /open\.csv: .*close the file/);
    assert.deepEqual([status, read('open.csv')], [2, 'kept']);
    assert.deepEqual(readdirSync(path('written')).sort(), ['ann.html', 'index.html']);
  });

  it('says once, on the terminal and in the report, that an entry gave several rows', () => {
    writeFiles(path('term'), { 'a/ann/a1_partd.py': '', 'a/bo/a1_partd.py': '', 'cy.py': '' });
    const { stderr } = run(['check', 'term', '--report', 'sections']);
    for (const text of [stderr, read('sections/index.html')]) {
      assert.equal(text.match(/holds several solutions.*check \S+term.\*/g)?.length, 1);
    }
  });

  it('replaces its own report and CSV among the submissions, and takes neither for a student', () => {
    writeFiles(path('again'), { 'index.py': '', 'b.py': '' });
    for (let time = 0; time < 2; time++) {
      const { stdout } = run([
        'check',
        'again',
        '--csv',
        'again/m.csv',
        '--report',
        'again/report',
      ]);
      assert.match(stdout, /0 passed, 0 failed, 2 errors/);
    }
    assert.deepEqual(readdirSync(path('again/report')).sort(), [
      '(2) index.html',
      'b.html',
      'index.html',
    ]);
    const { stderr } = run(['check', 'again/b.py', '--report', 'again/report']);
    assert.match(stderr, /still has 1 page of an earlier report/);
  });

  for (const [kept, args, says] of [
    ['s.txt', ['s.txt', '--csv', 's.txt'], /what the command reads/],
    ['A1.PY', ['--csv', 'A1.PY', 'other'], /such as marks\.csv/],
    ['one.grid', ['other', '--grid', 'one.grid', '--csv', 'one.grid'], /what the command reads/],
    ['site/index.html', ['other', '--report', 'site'], /not from an earlier report/],
    ['mine/ann.html', ['other', '--report', 'mine'], /not from an earlier report/],
    ['file', ['other', '--report', 'file'], /not a folder/],
  ] as const) {
    it(`keeps ${basename(kept)} from check ${args.join(' ')}`, () => {
      writeFiles(path(), { [kept]: '2 0\n0 0', 'other/ann.py': '' });
      const { status, stdout, stderr } = run(['check', ...args]);
      assert.match(stderr, says);
      assert.deepEqual([status, stdout, read(kept)], [2, '', '2 0\n0 0']);
    });
  }

  for (const [last, status, flags] of [
    [RIGHT, 0, []],
    ['', 1, ['--csv', 'm.csv']],
  ] as const) {
    it(`finishes with ${status} and clears up when nobody reads: check class ${flags.join(' ')}`, async () => {
      writeFiles(path(), {
        'class/a.zip': await zipOf({ 'a1_partd.py': RIGHT }),
        'class/b.py': last,
      });
      const child = withTemporary(`closed ${status}`, () =>
        start(['check', 'class', ...flags], ''),
      );
      child.stdout.destroy();
      child.stderr.destroy();
      assert.deepEqual(await once(child, 'exit'), [status, null]);
      assert.deepEqual(readdirSync(path(`closed ${status}`)), []);
      if (flags.length > 0) assert.equal(read('m.csv').trimEnd().split('\n').length, 3);
    });
  }
});
