import { execFileSync } from 'node:child_process';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const define = { EXAMPLES: JSON.stringify(await listExamples()) };
const loader = { '.py': 'text' };
const common = {
  bundle: true,
  define,
  loader,
  target: 'es2023',
  metafile: true,
  logLevel: 'warning',
};
const node = { ...common, platform: 'node', external: ['vscode'] };
const browser = { ...common, platform: 'browser', minify: true };

const bundles = await Promise.all([
  build({ ...node, entryPoints: ['src/index.ts'], outfile: 'dist/index.js' }),
  build({ ...node, entryPoints: ['src/cli/main.ts'], outfile: 'dist/cli.js' }),
  build({ ...node, entryPoints: ['src/host/extension.ts'], outfile: 'dist/extension.js' }),
  build({
    ...browser,
    entryPoints: ['src/host/extension.web.ts'],
    outfile: 'dist/extension.web.js',
    format: 'cjs',
    external: ['vscode'],
  }),
  build({
    ...browser,
    entryPoints: ['webview/main.ts', 'media/board.css'],
    outdir: 'dist/webview',
    entryNames: '[name]',
    assetNames: '[name]',
    loader: { '.ttf': 'file' },
  }),
]);

await writeNotices(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)));

if (process.argv.includes('--types')) {
  const tsc = 'node_modules/typescript/bin/tsc';
  execFileSync(process.execPath, [tsc, '-p', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });
}

/** An example's title is the first sentence of the comment that it begins with. */
async function listExamples() {
  const examples = [];
  for (const name of (await readdir('examples')).filter((file) => file.endsWith('.grid'))) {
    const title = (await readFile(join('examples', name), 'utf8')).match(/^# (.+?)\.\s/)?.[1];
    if (!title) throw new Error(`examples/${name} must begin with a comment that is a sentence`);
    examples.push({ stem: basename(name, '.grid'), title });
  }
  return examples;
}

/** Bundling hides the libraries, so their licences travel in a file of their own. */
async function writeNotices(inputs) {
  const folders = inputs.flatMap(
    (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const notices = [...new Set(folders)].sort().map(async (folder) => {
    const { name, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
    const files = (await readdir(folder)).filter((file) => /^licen[cs]e/i.test(file));
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
    return [`${name} (${license})`, ...texts].join('\n\n');
  });
  await mkdir('dist', { recursive: true });
  await writeFile('dist/NOTICES.txt', (await Promise.all(notices)).join(`\n${'-'.repeat(80)}\n`));
}
