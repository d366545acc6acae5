import {
  Disposable,
  EventEmitter,
  type Tab,
  type TextDocument,
  TextDocumentSaveReason,
  window,
  workspace,
} from 'vscode';
import { isBoard, findTabs, getTabUri } from '../workbench/tabs';
import { OpenGrid } from './open-grid';
import { LANGUAGE } from '../workbench/text-edits';

/** The old side of a diff, which nobody can fix. */
const HISTORY_SCHEMES = ['git', 'gitlens'];

/** The registry of open grid documents. It passes VS Code's events on to each one's `OpenGrid`. */
export class OpenGrids {
  private readonly grids = new Map<TextDocument, OpenGrid>();
  private readonly changed = new EventEmitter<OpenGrid>();
  private readonly closed = new EventEmitter<OpenGrid>();
  readonly onDidChange = this.changed.event;
  readonly onDidClose = this.closed.event;

  private readonly listeners = Disposable.from(
    this.changed,
    this.closed,
    workspace.onDidOpenTextDocument((document) => this.open(document)),
    // A change of language also closes a document, and the new language is set just after.
    workspace.onDidCloseTextDocument((document) => queueMicrotask(() => this.close(document))),
    workspace.onDidChangeTextDocument(
      (change) => void this.grids.get(change.document)?.didChange(change),
    ),
    workspace.onWillSaveTextDocument((save) => {
      const grid = this.grids.get(save.document);
      if (grid && save.reason === TextDocumentSaveReason.Manual) save.waitUntil(grid.willSave());
    }),
    workspace.onDidSaveTextDocument((document) => void this.grids.get(document)?.didSave()),
    workspace.onDidChangeConfiguration((change) => {
      if (!['overflowGrid', 'files'].some((name) => change.affectsConfiguration(name))) return;
      for (const grid of this.all) void grid.refresh();
    }),
    // VS Code keeps a document open for minutes after its last tab has gone.
    window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
      for (const document of findDocuments(opened)) this.open(document);
      for (const document of findDocuments(closed)) this.close(document);
    }),
  );

  constructor() {
    for (const document of workspace.textDocuments) this.open(document);
  }

  get all(): OpenGrid[] {
    return [...this.grids.values()];
  }

  find(document: TextDocument): OpenGrid | undefined {
    return this.grids.get(document);
  }

  getOrCreate(document: TextDocument): OpenGrid {
    const known = this.grids.get(document);
    if (known) return known;

    const grid = new OpenGrid(document);
    this.grids.set(document, grid);
    grid.onDidChange(() => this.changed.fire(grid));
    void grid.refresh();
    return grid;
  }

  dispose(): void {
    this.listeners.dispose();
    for (const grid of this.all) grid.dispose();
  }

  private open(document: TextDocument): void {
    const isGrid = document.languageId === LANGUAGE;
    if (isGrid && !HISTORY_SCHEMES.includes(document.uri.scheme)) this.getOrCreate(document);
  }

  private close(document: TextDocument): void {
    const grid = this.grids.get(document);
    const wanted = (tab: Tab): boolean => document.languageId === LANGUAGE || isBoard(tab);
    if (!grid || (!document.isClosed && findTabs(document.uri).some(wanted))) return;
    this.grids.delete(document);
    grid.dispose();
    this.closed.fire(grid);
  }
}

function findDocuments(tabs: readonly Tab[]): TextDocument[] {
  const uris = tabs.map((tab) => getTabUri(tab)?.toString());
  return workspace.textDocuments.filter(({ uri }) => uris.includes(uri.toString()));
}
