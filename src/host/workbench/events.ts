import { commands } from 'vscode';

/** Resolves once every event that VS Code has sent so far has arrived, as its reply follows them. */
export async function flushEvents(): Promise<void> {
  await commands.executeCommand('noop');
}
