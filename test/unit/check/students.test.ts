import assert from 'node:assert/strict';
import { classFinder, empty } from './classes';
import { type Files, RIGHT } from './support';
import { zipOf } from './zips';

const IMPORTS = 'from helpers import *';

describe('telling students apart', () => {
  const finder = classFinder();
  let count = 0;
  const search = (files: Files, pattern = '') => finder.search(`class ${++count}`, files, pattern);
  const names = async (files: Files, pattern = '') =>
    (await search(files, pattern)).map(({ student }) => student);
  const helpers = async (files: Files, pattern = '') =>
    (await search(files, pattern)).map((row) => [
      row.student,
      row.helpers?.map(({ name }) => name),
    ]);

  for (const [entry, student, id] of [
    ['DSA_456_A1_ann_attempt_2027-02-12-21-00-03_a1_partd.py', 'ann', 'ann'],
    ['leeann_4101_90001_a1_partd.py', 'leeann', '4101'],
    ['núñezjosé_LATE_4101_90001_a1_partd-12.py', 'núñezjosé', '4101'],
    ['anon_x7Kp2_90001_a1_partd.py', 'anon_x7Kp2', 'x7Kp2'],
    ['Ann Lee_7_assignsubmission_file_/a1_partd.py', 'Ann Lee', '7'],
    ['Ann_Lee_7_assignsubmission_file_a1_partd.py', 'Ann_Lee', '7'],
    ['.Lee_7_assignsubmission_file/a1_partd.py', '.Lee', '7'],
    ['41011-52001 - Ann Lee - Roy - Feb 5, 2027 901 AM/a1_partd.py', 'Ann Lee - Roy', '41011'],
    ['41011-52001 - Ann Lee - Feb 5, 2027 1159 PM - a1_partd.py', 'Ann Lee', '41011'],
  ]) {
    it(`reads ${entry}`, async () => {
      const rows = await search({ [entry]: RIGHT, [`._${entry}`]: '' });
      assert.deepEqual(
        rows.map((row) => [row.student, row.studentId, row.file.name]),
        [[student, id, 'a1_partd.py']],
      );
    });
  }

  it("takes Blackboard's title to be what all names share", async () => {
    const users = ['ann', 'ann_lee', 'bo_2'];
    const files = users.map((user) => `Lab_1_${user}_attempt_2027-02-12-21-00-03.txt`);
    assert.deepEqual(await names(empty(...files)), users);
    assert.deepEqual(await names(empty(...files), '*_ann_lee_*'), ['ann_lee']);
  });

  const brightspace = (time: string) => `1-2 - Ann - ${time}/a1_partd.py`;
  for (const [earlier, latest] of [
    [brightspace('Feb 5, 2027 901 AM'), brightspace('Feb 5, 2027 1000 AM')],
    [brightspace('Feb 5, 2027 1230 AM'), brightspace('Feb 5, 2027 100 AM')],
    [brightspace('Feb 5, 2027 1159 AM'), brightspace('Feb 5, 2027 1200 PM')],
    [brightspace('Jan 31, 2027 1159 PM'), brightspace('Feb 1, 2027 901 AM')],
    ['ann_41_999_a1_partd.py', 'ann_LATE_41_1000_a1_partd-1.py'],
    ['A_ann_attempt_2027-02-09-23-00-00_a1_partd.py', 'A_ann_attempt_2027-02-10-01-00-00_x.py'],
  ]) {
    it(`checks ${latest}, and mentions the attempt before`, async () => {
      const rows = await search({ [earlier]: RIGHT, [latest]: RIGHT });
      assert.deepEqual(
        rows.map(({ shown }) => shown),
        [latest],
      );
      assert.ok(rows[0].notes[0].replaceAll('\\', '/').includes(earlier));
    });
  }

  for (const lookAlikes of [
    ['DSA_456_101_a1_partd.py', 'DSA_456_102_a1_partd.py'],
    ['dsa_456_2027_ann_a1_partd.py', 'dsa_456_2027_bo_a1_partd.py'],
    ['dsa_456_101_a1_partd.py', 'dsa_456_102_a1_partd.py'],
    ['a1_partd_2027_11_12.py', 'a1_partd_2027_11_13.py'],
    ['DSA_456_a1_partd_ann.py', 'DSA_456_bo.pdf'],
  ]) {
    it(`gives a row to both ${lookAlikes.join(' and ')}`, async () => {
      const rows = await search(empty(...lookAlikes));
      assert.deepEqual(
        rows.map(({ shown, studentId }) => studentId ?? shown),
        lookAlikes,
      );
    });
  }

  for (const pattern of ['', '*']) {
    it(`gives each loose solution its own helper only, from class/${pattern}`, async () => {
      const files = {
        'a1_partd.py': IMPORTS,
        'helpers.py': RIGHT,
        'ann_a1_partd.py': IMPORTS,
        'ann_helpers.py': 'import cells',
        'ann_cells.py': '',
        'Bo_102_a1_partd.py': IMPORTS,
        'Bo_102_report.pdf': '',
        'cy_41_9_a1_partd.py': IMPORTS,
        'cy_41_10_helpers-1.py': RIGHT,
        'di.py': IMPORTS + RIGHT,
        'index.html': '',
      };
      assert.deepEqual(await helpers(files, pattern), [
        ['a1_partd', ['helpers.py']],
        ['ann', ['helpers.py', 'cells.py']],
        ['Bo_102', []],
        ['cy', ['helpers.py']],
        ['di', []],
      ]);
    });
  }

  it('gives a helper that two solutions could own to neither', async () => {
    const files = { 'ann.py': `${IMPORTS}\n${RIGHT}`, 'bo.py': `${IMPORTS}\n${RIGHT}` };
    assert.deepEqual(await helpers({ ...files, 'helpers.py': '' }), [
      ['ann', []],
      ['bo', []],
      ['helpers', []],
    ]);
  });

  it('checks a file that was picked by itself where it lies', async () => {
    const files = { 'ann/my_a1_partd.py': IMPORTS, 'ann/helpers.py': '', 'bo/a1_partd.py': '' };
    assert.deepEqual(await helpers(files, '*/*a1_partd.py'), [
      ['my', undefined],
      ['bo', undefined],
    ]);
  });

  it('takes a path for one project only if nothing in it could be another solution', async () => {
    const project = {
      'ann/a1_partd.py': 'from logic.core import *',
      'ann/logic/core.py': RIGHT,
      'ann/old/a1_partd.py': RIGHT,
      ...empty('ann/main.py', 'ann/report.pdf', 'ann/reflection/notes.txt'),
    };
    assert.deepEqual(await names(project, 'ann'), ['ann']);
    assert.deepEqual(await names(empty('ann/a1/a1_partd.py', 'ann/notes/x.txt'), 'ann'), ['ann']);
    assert.deepEqual(await names({ 'a1_partd.py': '', 'bo.py': RIGHT }), ['a1_partd', 'bo']);
  });

  it('opens what only wraps the class', async () => {
    const zip = await zipOf(empty('export/ann/a1_partd.py', 'export/docs/essay.pdf', 'README.md'));
    assert.deepEqual(await names({ 'all.zip': zip, 'marks.csv': '' }), ['ann', 'docs']);
  });

  it('names each of several zips after itself, not after the folder in it', async () => {
    const zip = await zipOf(empty('main/a1_partd.py'));
    assert.deepEqual(await names({ 'ann.zip': zip, 'bo.zip': zip }, '*.zip'), ['ann', 'bo']);
  });

  it("keeps the students' names when each one's folder is a path", async () => {
    const files = { 'ann/mine.py': RIGHT, ...empty('bo/essay.pdf', 'bo/notes.txt') };
    assert.deepEqual(await names(files, '*'), ['ann/mine', 'bo']);
  });

  it('gives every a1_partd.py a row unless it is set aside, and says so', async () => {
    const rows = await search(
      empty(
        'a/ann/a1_partd.py',
        'a/bo/a1_partd.py',
        'a/cy/essay.pdf',
        'a/handout.pdf',
        'di/a1_partd.py',
        'di/final/a1_partd.py',
        'di/main.py',
        'ed/work/a1_partd.py',
        'ed/work - Copy/a1_partd.py',
        'ed/Backup2/a1_partd.py',
      ),
    );
    assert.deepEqual(
      rows.map(({ student, severalRows }) => [student, severalRows.length > 0]),
      [
        ['a/ann', true],
        ['a/bo', true],
        ['a/cy', true],
        ['di', true],
        ['di/final', true],
        ['ed', false],
      ],
    );
    assert.match(rows[0].severalRows[0], /no row: handout\.pdf\..* check ".*\*"$/);
  });

  it('calls namesakes by their paths', async () => {
    const files = empty('a/ann/a1_partd.py', 'a/bo/a1_partd.py', 'b/ann/a1_partd.py', 'b/cy/x.pdf');
    assert.deepEqual(await names(files, '*'), ['a/ann', 'bo', 'b/ann', 'cy']);
  });
});
