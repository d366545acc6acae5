import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { scratchFolder } from './scratch';

/** Bundles the command line for a suite, and runs it in that suite's own folder. */
export function commandLine() {
  const folder = scratchFolder();
  const tools = scratchFolder();
  const { BUILT_CLI } = process.env; // Under Wine, where esbuild does not run.
  const script = () => BUILT_CLI ?? join(tools(), 'cli.js');
  before(() => {
    if (BUILT_CLI) return;
    const entryPoints = [join(__dirname, '../../../src/cli/main.ts')];
    buildSync({
      entryPoints,
      outfile: script(),
      bundle: true,
      platform: 'node',
      loader: { '.py': 'text' },
    });
  });
  return {
    script,
    path: (name = '') => join(folder(), name),
    run: (args: string[], input: string | Buffer = '', options: SpawnSyncOptions = {}) =>
      spawnSync(process.execPath, [script(), ...args], {
        cwd: folder(),
        input,
        encoding: 'utf8',
        maxBuffer: Infinity,
        ...options,
      }),
    start(args: string[], input: string) {
      const child = spawn(process.execPath, [script(), ...args], { cwd: folder() });
      child.stdin.end(input);
      return child;
    },
  };
}
