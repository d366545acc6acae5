import { commands } from 'vscode';

/**
 * Resolves once every event that VS Code has sent so far has arrived. Messages arrive in order, so
 * the reply to a command that does nothing comes after them all.
 */
export async function flushEvents(): Promise<void> {
  await commands.executeCommand('noop');
}
