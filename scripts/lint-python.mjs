import { execFileSync } from 'node:child_process';
import { fromCondaForge, onPath } from './programs.mjs';

function run(program, version, ...args) {
  const path = onPath(program) ?? fromCondaForge(program, [`${program}=${version}`]);
  execFileSync(path, args, { stdio: 'inherit' });
}

run('ruff', '0.16', 'check', '--quiet');
run('ruff', '0.16', 'format', '--quiet', '--check', 'src', 'test');
run('mypy', '2.3', '--strict', 'src/check', 'src/python');
