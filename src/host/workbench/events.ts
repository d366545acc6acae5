import { commands } from 'vscode';

/** Resolves once every event that VS Code has sent so far has arrived, as its reply follows them. */
export async function catchUp(): Promise<void> {
  await commands.executeCommand('noop');
}
