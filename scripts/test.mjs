// Runs the suites that are named on the command line, or all of them, and adds up their results.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { downloadedVSCode } from './desktop.mjs';
import { chromium, codeServer } from './programs.mjs';

const MOCHA = 'node_modules/mocha/bin/mocha.js';
const SUITES = {
  unit: [MOCHA, 'test/unit/**/*.test.ts'],
  host: ['test/host/launch.mjs'],
  ui: [MOCHA, '--timeout', '120000', '--slow', '20000', '--exit', 'test/ui/*.test.ts'],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = names.find((name) => !(name in SUITES));
if (unknown) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}, not ${unknown}`);
if (names.some((name) => name !== 'unit')) await chooseVSCode();

const total = { passing: 0, failing: 0, pending: 0 };
for (const name of names) await runSuite(SUITES[name]);
const skipped = total.pending > 0 ? `, ${total.pending} skipped` : '';
console.log(`${total.passing} passed, ${total.failing} failed${skipped}`);
process.exitCode = total.failing > 0 ? 1 : 0;

/** The suites use the desktop build that DESKTOP_VSCODE names, and otherwise code-server. */
async function chooseVSCode() {
  process.env.DESKTOP_VSCODE ??= (await downloadedVSCode()) ?? '';
  console.log(`Testing in ${process.env.DESKTOP_VSCODE || `${codeServer()} with ${chromium()}`}`);
}

async function runSuite(args) {
  const suite = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  suite.stdout.on('data', (text) => {
    output += text;
    process.stdout.write(text);
  });
  const [status] = await once(suite, 'close');

  const counts = { passing: 0, failing: 0, pending: 0 };
  for (const [, count, kind] of output.matchAll(/ (\d+) (passing|failing|pending)\b/g)) {
    counts[kind] += Number(count);
  }
  // A suite that crashed, or ran nothing, has failed even though no test did.
  if (status !== 0 || counts.passing === 0) counts.failing ||= 1;
  for (const kind in counts) total[kind] += counts[kind];
}
