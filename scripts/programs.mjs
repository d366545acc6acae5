// Finds the programs that npm cannot provide, and installs them where it can.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'overflow-grid');

export function onPath(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

export function codeServer() {
  return fromCondaForge('code-server', ['code-server=4.114.0']);
}

/** The path of `program` in a conda-forge environment of its own, made on first use. */
export function fromCondaForge(program, packages) {
  const prefix = join(CACHE, program);
  const path = join(prefix, 'bin', program);
  if (existsSync(path)) return path;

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
  console.log(`Installing ${packages.join(', ')} in ${prefix}`);
  if (manager && succeeds(manager, args)) return path;
  return giveUp(program, `micromamba ${args.join(' ')}`);
}

export function chromium() {
  const find = () =>
    process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!find() && process.getuid?.() === 0 && onPath('apt-get')) {
    console.log('Installing Chromium');
    succeeds('apt-get', ['update', '-qq']);
    succeeds('apt-get', ['install', '-y', '-qq', 'chromium', 'fonts-dejavu-core']);
  }
  return (
    find() ?? giveUp('Chromium', 'sudo apt-get install chromium  # or set CHROMIUM to its path')
  );
}

function succeeds(command, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'], env }).status === 0;
}

function giveUp(program, command) {
  console.error(
    `${program} is needed and could not be installed. Run this, then try again:\n  ${command}`,
  );
  process.exit(1);
}
