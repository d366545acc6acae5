// Runs the unit tests of the checker and the command line on the Windows builds of Node and Python.
// Any arguments are for Mocha, such as `--grep Python`.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { fromCondaForge, wine as findWine } from './programs.mjs';

const FOLDERS = ['test/unit/check', 'test/unit/cli'];
const OUT = 'out/wine';

const onDriveZ = (path) => `Z:${resolve(path).replaceAll('/', '\\')}`;

const wine = findWine();
process.env.CONDA_SUBDIR = 'win-64';
const node = fromCondaForge('node.exe', ['nodejs=20', 'python=3.11']);
const env = {
  ...process.env,
  WINEPREFIX: join(dirname(node), 'wine'),
  WINEPATH: onDriveZ(dirname(node)),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=', // No downloads, and no menu entries.
  BUILT_CLI: onDriveZ(`${OUT}/cli.js`),
};
if (!existsSync(env.WINEPREFIX)) console.log(`Setting up Wine in ${env.WINEPREFIX}`);
execFileSync(wine, ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });

await bundle();
const mocha = [
  'node_modules/mocha/bin/mocha.js',
  '--no-config',
  process.stdout.isTTY ? '--color' : '--no-color',
  '--timeout',
  '120000',
];
process.exitCode = await runInWine([node, ...mocha, `${OUT}/*/*.js`, ...process.argv.slice(2)]);

/** The installed esbuild is this system's, so TypeScript is compiled out here. */
async function bundle() {
  rmSync(OUT, { recursive: true, force: true });
  const common = { bundle: true, platform: 'node', loader: { '.py': 'text' }, logLevel: 'error' };
  await build({ ...common, entryPoints: ['src/cli/main.ts'], outfile: `${OUT}/cli.js` });
  for (const folder of FOLDERS) {
    const tests = readdirSync(folder).filter((name) => name.endsWith('.test.ts'));
    await build({
      ...common,
      entryPoints: tests.map((name) => join(folder, name)),
      outbase: 'test/unit',
      outdir: OUT,
      external: ['esbuild'],
      define: { __dirname: JSON.stringify(onDriveZ(folder)) },
    });
  }
}

/** Windows's Node cannot write to a pipe from outside Wine, so its output goes by way of a file. */
async function runInWine(args) {
  const [writing, reading] = ['w', 'r'].map((mode) => openSync(`${OUT}/log`, mode));
  const show = () => {
    for (;;) {
      const chunk = Buffer.alloc(4096);
      const size = readSync(reading, chunk);
      if (size === 0) return;
      process.stdout.write(chunk.subarray(0, size));
    }
  };
  const showing = setInterval(show, 200);
  const [status] = await once(
    spawn(wine, args, { env, stdio: ['ignore', writing, writing] }),
    'exit',
  );
  clearInterval(showing);
  show();
  [writing, reading].forEach((file) => closeSync(file));
  return status ?? 1;
}
