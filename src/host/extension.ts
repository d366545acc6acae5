import type { ExtensionContext } from 'vscode';
import { startEditor } from './editor';

export function activate(context: ExtensionContext): void {
  startEditor(context);
}
