import {
  commands,
  type Tab,
  TabInputCustom,
  TabInputText,
  TabInputTextDiff,
  type TextDocumentShowOptions,
  type Uri,
  window,
} from 'vscode';
import { sameUri } from './files';

export const BOARD_EDITOR = 'overflowGrid.editor';

export function isBoard({ input }: Tab): boolean {
  return input instanceof TabInputCustom && input.viewType === BOARD_EDITOR;
}

export function getTabUri({ input }: Tab): Uri | undefined {
  if (input instanceof TabInputText || input instanceof TabInputCustom) return input.uri;
  return input instanceof TabInputTextDiff ? input.modified : undefined;
}

export function findTabs(uri: Uri): Tab[] {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter((tab) => sameUri(getTabUri(tab), uri));
}

export function activeUri(): Uri | undefined {
  const { activeTab } = window.tabGroups.activeTabGroup;
  return activeTab ? getTabUri(activeTab) : undefined;
}

export async function openBoard(uri: Uri, options: TextDocumentShowOptions = {}): Promise<void> {
  await commands.executeCommand('vscode.openWith', uri, BOARD_EDITOR, {
    preview: false,
    ...options,
  });
}
