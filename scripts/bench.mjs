// Bundles the benchmark, so that it times the code as users get it, and runs it.
import { spawnSync } from 'node:child_process';
import { build } from 'esbuild';

await build({
  entryPoints: ['test/bench/main.ts', 'test/bench/probe.ts', 'test/bench/in-host.ts'],
  outdir: 'out/bench',
  bundle: true,
  platform: 'node',
  packages: 'external',
  external: ['vscode'],
});
const bench = spawnSync(process.execPath, ['out/bench/main.js', ...process.argv.slice(2)], {
  stdio: 'inherit',
});
process.exit(bench.status ?? 1);
