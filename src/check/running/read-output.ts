import type { Readable } from 'node:stream';

/**
 * All that a child process writes to one of its pipes. Node's own `text` destroys the pipe while
 * it is still shutting down, which can crash Wine's server, so this lets it close by itself.
 */
export function readOutput(pipe: Readable): Promise<string> {
  let output = '';
  pipe.setEncoding('utf8').on('data', (text: string) => (output += text));
  return new Promise((resolve) => pipe.on('close', () => resolve(output)));
}
