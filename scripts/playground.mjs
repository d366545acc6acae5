import { cpSync, existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** The user's own folder for `npm start`. It begins as a copy of the examples, and is then left alone. */
export function preparePlayground(project = '.') {
  const folder = resolve(project, 'playground');
  if (!existsSync(folder)) cpSync(resolve(project, 'examples'), folder, { recursive: true });
  return folder;
}
