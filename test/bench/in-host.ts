// The measurements that have to be taken inside the extension host.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { commands, extensions, languages, Uri, workspace } from 'vscode';
import { eventually } from '../support/eventually';

const EXCHANGE = `${__dirname}/scratch/in-host.json`;

function heldMegabytes() {
  setFlagsFromString('--expose-gc');
  for (let pass = 0; pass < 2; pass++) runInNewContext('gc')();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

async function openAndRun(file: string) {
  const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, basename(file));
  copyFileSync(file, uri.fsPath);
  const before = heldMegabytes();
  const delays = monitorEventLoopDelay({ resolution: 2 });
  const longest = () => delays.max / 1e9;
  delays.enable();
  void commands.executeCommand('vscode.open', uri);
  await eventually(() => languages.getDiagnostics(uri).length > 0, true);
  await sleep(5);
  const opening = longest();
  delays.reset();
  await eventually(() => languages.getDiagnostics(uri)[0]?.message, /^Never ends/);
  const running = longest();
  const open = heldMegabytes() - before;

  const blockOf = async (command: string) => {
    const document = await workspace.openTextDocument(uri);
    await sleep(1000);
    const { version } = document;
    delays.reset();
    await commands.executeCommand(`overflowGrid.${command}`);
    await eventually(() => document.version > version, true);
    await sleep(1000);
    return longest();
  };
  const cell = await blockOf('addItem');
  const column = await blockOf('deleteColumns');
  delays.disable();

  await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  await sleep(2000);
  return { opening, running, cell, column, open, closed: heldMegabytes() - before };
}

export async function run() {
  await sleep(5000); // VS Code's own extensions are still starting.
  const start = performance.now();
  await extensions.getExtension('overflow-grid.overflow-grid').activate();
  const activation = (performance.now() - start) / 1000;
  const runs = [];
  for (const file of JSON.parse(readFileSync(EXCHANGE, 'utf8'))) runs.push(await openAndRun(file));
  writeFileSync(EXCHANGE, JSON.stringify({ activation, runs }));
}
