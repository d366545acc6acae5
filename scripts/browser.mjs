// Starts the Chromium in which the tests open code-server.
import { chromium as playwright } from 'playwright-core';
import { chromium } from './programs.mjs';

export function launchBrowser() {
  return playwright.launch({
    executablePath: chromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/** The address of a served VS Code's window on a folder. */
export function windowUrl(server, folder, payload = []) {
  const query = { folder, payload: JSON.stringify([['skipWelcome', 'true'], ...payload]) };
  return `${server}?${new URLSearchParams(query)}`;
}
