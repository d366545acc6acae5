// The entry point in a browser, which has the editor but cannot check solutions.
import type { ExtensionContext } from 'vscode';
import { startEditor } from './editor';

export function activate(context: ExtensionContext): void {
  startEditor(context);
}
