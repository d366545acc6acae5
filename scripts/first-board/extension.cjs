// A small extension that only `npm start` loads. It opens an example, so that a board is on show.
const { existsSync } = require('node:fs');
const { commands, Uri, window, workspace } = require('vscode');

exports.activate = async () => {
  const folder = workspace.workspaceFolders?.at(0)?.uri;
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  // After a reload, the user's own tabs are back.
  if (!folder?.path.endsWith('/playground') || tabs.some(({ input }) => input)) return;
  const example = Uri.joinPath(folder, '3-overflow-two-steps.grid');
  if (!existsSync(example.fsPath)) return;
  await commands.executeCommand('vscode.open', example, { preview: false });
};
