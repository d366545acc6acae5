import { build } from 'esbuild';

const common = { bundle: true, target: 'es2023', logLevel: 'warning' };
const node = { ...common, platform: 'node', external: ['vscode'] };

await Promise.all([build({ ...node, entryPoints: ['src/index.ts'], outfile: 'dist/index.js' })]);
