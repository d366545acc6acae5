#!/usr/bin/env node
// Stands where @vscode/test-electron expects the desktop executable, and runs its tests in code-server.
import { parseArgs } from 'node:util';
import { launchBrowser, windowUrl } from '../../scripts/browser.mjs';
import { serve } from '../../scripts/code-server.mjs';

const TIME_LIMIT_MS = 300_000;

const options = { extensionDevelopmentPath: { type: 'string', multiple: true } };
const { values, positionals } = parseArgs({ options, strict: false });
const [extension, ...unpacked] = values.extensionDevelopmentPath;
const { url } = await serve({ unpacked });
const remote = (path) => `vscode-remote://${new URL(url).host}${path}`;
const browser = await launchBrowser();
const page = await browser.newPage();

const exited = new Promise((resolve) => {
  setTimeout(resolve, TIME_LIMIT_MS, 1);
  void page.exposeFunction('codeAutomationExit', resolve);
});
await page.exposeFunction('codeAutomationLog', (_type, args) => console.log(...args));
await page.goto(
  windowUrl(url, positionals[0], [
    ['extensionDevelopmentPath', remote(extension)],
    ['extensionTestsPath', remote(values.extensionTestsPath)],
  ]),
);
const status = await exited;
await browser.close();
process.exit(status);
