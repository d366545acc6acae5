import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { name, version } from '../../package.json';
import { scratchFolder } from './cli/scratch';

const ROOT = join(__dirname, '../..');
const NAMES = '{ getOverflowList, overflow, parseGrid, Queue, simulate }';
const USE = `
const { grid } = parseGrid('2 0\\n0 0');
console.log(JSON.stringify([getOverflowList(grid), overflow(grid, new Queue()), simulate(grid).frame(1)]));
`;

describe('the npm package, installed in another project', function () {
  this.timeout(180_000);
  const project = scratchFolder();
  const shell = (command: string, cwd = project()) =>
    execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const write = (file: string, text: string) => writeFileSync(join(project(), file), text);

  before(() => {
    shell(`npm pack --pack-destination "${project()}"`, ROOT);
    write('package.json', '{ "private": true }');
    shell(`npm install --offline --no-audit --no-fund ./${name}-${version}.tgz`);
  });

  it('brings no sources, tests or other packages', () => {
    const packages = readdirSync(join(project(), 'node_modules')).filter(
      (entry) => !entry.startsWith('.'),
    );
    assert.deepEqual(packages, [name]);
    const folders = readdirSync(join(project(), 'node_modules', name), { withFileTypes: true });
    assert.deepEqual(
      folders.filter((entry) => entry.isDirectory()).map((entry) => entry.name),
      ['dist', 'docs'],
    );
  });

  it('gives a working command', () => {
    write('board.grid', '2 0\n0 0\n');
    const command = join('node_modules', '.bin', name);
    assert.deepEqual(JSON.parse(shell(`${command} list board.grid --json`)), { cells: [[0, 0]] });
    assert.match(shell(`${command} export board.grid --to gif`), /^GIF89a/);
  });

  it('loads by import and by require', () => {
    write('use.mjs', `import ${NAMES} from '${name}';${USE}`);
    write('use.cjs', `const ${NAMES} = require('${name}');${USE}`);
    for (const file of ['use.mjs', 'use.cjs']) {
      assert.equal(shell(`"${process.execPath}" ${file}`), '[[[0,0]],1,[[0,1],[1,0]]]\n');
    }
  });

  it('has types for both, that catch a mistake', () => {
    const typed = `import ${NAMES} from '${name}';${USE}// @ts-expect-error\nsimulate(grid, { stop: 'never' });\n`;
    write('typed.mts', typed);
    write('typed.cts', typed);
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    assert.equal(
      shell(
        `"${process.execPath}" "${tsc}" --strict --noEmit --module nodenext typed.mts typed.cts`,
      ),
      '',
    );
  });
});
