// Preloaded into a process, this prints its peak memory in kilobytes as the last line of its errors.
import { existsSync, readFileSync } from 'node:fs';

const STATUS = '/proc/self/status';

process.on('exit', () => {
  // On Linux, maxRSS starts at that of the parent process.
  const own = existsSync(STATUS) && /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1];
  console.error(own || process.resourceUsage().maxRSS);
});
