// Finds the programs that npm cannot provide, and installs them where it can.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import spawn from 'cross-spawn';
import which from 'which';
import { adviceFor } from './advice.mjs';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'overflow-grid');

const BROWSERS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
  'C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe',
];

export function onPath(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

export function codeServer() {
  if (process.platform === 'win32') giveUp('code-server'); // conda-forge has none for Windows.
  return fromCondaForge('code-server', ['code-server=4.114.0']);
}

/** The path of `program` in a conda-forge environment of its own, made on first use. */
export function fromCondaForge(program, packages) {
  const prefix = join(CACHE, program);
  const folders = ['bin', '.', 'Scripts', 'Library/bin'].map((folder) => join(prefix, folder));
  const find = () => which.sync(program, { path: folders.join(delimiter), nothrow: true });
  if (find()) return find();

  const manager = onPath('micromamba', 'mamba', 'conda');
  const args = [
    'create',
    '-y',
    '-q',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ];
  if (!manager) giveUp(program);
  console.log(`Installing ${packages.join(', ')} in ${prefix}`);
  if (!succeeds(manager, args)) giveUp(program);
  return find() ?? giveUp(program);
}

export function chromium() {
  const find = () =>
    process.env.CHROMIUM ??
    onPath('chromium', 'chromium-browser', 'google-chrome') ??
    BROWSERS.find(existsSync);
  return find() ?? fromApt('Chromium', ['chromium', 'fonts-dejavu-core'], find);
}

export function wine() {
  const find = () => onPath('wine');
  return find() ?? fromApt('Wine', ['--no-install-recommends', 'wine', 'wine64'], find);
}

function fromApt(program, packages, find) {
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    console.log(`Installing ${program}`);
    succeeds('apt-get', ['update', '-qq']);
    succeeds('apt-get', ['install', '-y', '-qq', ...packages]);
  }
  return find() ?? giveUp(program);
}

function succeeds(command, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawn.sync(command, args, { stdio: ['ignore', 'ignore', 'inherit'], env }).status === 0;
}

function giveUp(program) {
  console.error(`${program} is needed, and could not be installed. ${adviceFor(program)}`);
  process.exit(1);
}
