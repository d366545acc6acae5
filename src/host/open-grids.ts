import {
  Disposable,
  EventEmitter,
  languages,
  type Tab,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { diagnose } from './diagnostics';
import { OpenGrid } from './open-grid';
import { isBoard, tabsOf, uriOf } from './tabs';
import { LANGUAGE } from './text';

/** The old side of a diff, which nobody can fix. */
const HISTORY_SCHEMES = ['git', 'gitlens'];

/** Every open grid document. It runs them on open and on save, and keeps their diagnostics. */
export class OpenGrids {
  private readonly grids = new Map<TextDocument, OpenGrid>();
  private readonly diagnostics = languages.createDiagnosticCollection(LANGUAGE);
  private readonly listeners: Disposable;
  private readonly read = new EventEmitter<void>();
  readonly onDidRead = this.read.event;

  constructor() {
    const deletions = workspace.createFileSystemWatcher('**', true, true);
    this.listeners = Disposable.from(
      this.diagnostics,
      this.read,
      deletions,
      deletions.onDidDelete((uri) => void this.deleted(uri)),
      workspace.onDidOpenTextDocument((document) => this.opened(document)),
      // A change of language also closes a document, and the new language is set just after.
      workspace.onDidCloseTextDocument((document) => queueMicrotask(() => this.closed(document))),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.grids.get(document)?.textChanged();
      }),
      // Starting here saves the wait for the disk. A save that changes the text starts another run.
      workspace.onWillSaveTextDocument(
        ({ document }) => void this.grids.get(document)?.simulate('automatic'),
      ),
      workspace.onDidSaveTextDocument(
        (document) => void this.grids.get(document)?.simulate('automatic'),
      ),
      workspace.onDidChangeConfiguration((change) => {
        if (!change.affectsConfiguration('overflowGrid')) return;
        for (const grid of this.grids.values()) void grid.simulate('automatic');
      }),
      // VS Code keeps a document open for minutes after its last tab has gone.
      window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        for (const document of documentsOf(opened)) this.opened(document);
        for (const document of documentsOf(closed)) this.closed(document);
      }),
    );
    for (const document of workspace.textDocuments) this.opened(document);
  }

  find(document: TextDocument): OpenGrid | undefined {
    return this.grids.get(document);
  }

  of(document: TextDocument): OpenGrid {
    const known = this.grids.get(document);
    if (known) return known;

    const grid = new OpenGrid(document);
    this.grids.set(document, grid);
    let published: unknown[] = [];
    grid.onDidChange(() => {
      const outcome = grid.stale ? undefined : grid.simulation?.outcome;
      if (published[0] === grid.reading && published[1] === outcome) return;
      published = [grid.reading, outcome];
      this.diagnostics.set(document.uri, diagnose(document, grid.reading, outcome));
      this.read.fire();
    });
    void grid.simulate('automatic');
    return grid;
  }

  dispose(): void {
    this.listeners.dispose();
    for (const grid of this.grids.values()) grid.dispose();
  }

  private opened(document: TextDocument): void {
    const isGrid = document.languageId === LANGUAGE;
    if (isGrid && !HISTORY_SCHEMES.includes(document.uri.scheme)) this.of(document);
  }

  private closed(document: TextDocument): void {
    const wanted = (tab: Tab): boolean => document.languageId === LANGUAGE || isBoard(tab);
    if (!document.isClosed && tabsOf(document.uri).some(wanted)) return;
    this.grids.get(document)?.dispose();
    this.grids.delete(document);
    this.diagnostics.delete(document.uri);
  }

  private async deleted(path: Uri): Promise<void> {
    for (const document of this.grids.keys()) {
      if (!`${document.uri.toString()}/`.startsWith(`${path.toString()}/`)) continue;
      // Some programs save by deleting a file and making it again.
      const exists = await workspace.fs.stat(document.uri).then(Boolean, () => false);
      if (exists) continue;
      this.diagnostics.delete(document.uri);
      this.closed(document);
    }
  }
}

function documentsOf(tabs: readonly Tab[]): TextDocument[] {
  const uris = tabs.map((tab) => uriOf(tab)?.toString());
  return workspace.textDocuments.filter(({ uri }) => uris.includes(uri.toString()));
}
