// The entry point on the desktop and on a remote host, where Python can be run.
import type { ExtensionContext } from 'vscode';
import { startEditor } from './editor';
import { registerSolutionChecking } from './solutions';

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    registerSolutionChecking(startEditor(context), context.workspaceState),
  );
}
