import { execFileSync } from 'node:child_process';
import { fromCondaForge, onPath } from './programs.mjs';

/** Runs a linter that npm cannot provide, and throws if it finds a fault. */
export function lint(program, version, args, input = '') {
  const path = onPath(program) ?? fromCondaForge(program, [`${program}=${version}`]);
  execFileSync(path, args, { input, stdio: ['pipe', 'inherit', 'inherit'] });
}
