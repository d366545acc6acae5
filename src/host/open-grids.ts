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
import type { Outcome } from '../engine/outcome';
import { diagnose } from './diagnostics';
import { OpenGrid, type Reading } from './open-grid';
import { isBoard, tabsOf, uriOf } from './tabs';
import { LANGUAGE } from './text';

/** The old side of a diff, which nobody can fix. */
const HISTORY_SCHEMES = ['git', 'gitlens'];

/** Every open grid document. It runs them on open and on save, and keeps their diagnostics. */
export class OpenGrids {
  private readonly grids = new Map<TextDocument, OpenGrid>();
  private readonly diagnostics = languages.createDiagnosticCollection(LANGUAGE);
  /** What each document's diagnostics were made from. */
  private readonly published = new Map<TextDocument, [Reading, Outcome | undefined]>();
  private readonly listeners: Disposable;
  private readonly read = new EventEmitter<void>();
  readonly onDidRead = this.read.event;

  constructor() {
    const files = workspace.createFileSystemWatcher('**', false, true);
    this.listeners = Disposable.from(
      this.diagnostics,
      this.read,
      files,
      files.onDidDelete((uri) => void this.deleted(uri)),
      files.onDidCreate((uri) => this.under(uri).forEach((grid) => this.publish(grid))),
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
    grid.onDidChange(() => this.publish(grid));
    void grid.simulate('automatic');
    return grid;
  }

  dispose(): void {
    this.listeners.dispose();
    for (const grid of this.grids.values()) grid.dispose();
  }

  private publish({ document, reading, stale, simulation }: OpenGrid): void {
    const outcome = stale ? undefined : simulation?.outcome;
    const [lastReading, lastOutcome] = this.published.get(document) ?? [];
    if (reading === lastReading && outcome === lastOutcome) return;
    this.published.set(document, [reading, outcome]);
    this.diagnostics.set(document.uri, diagnose(document, reading, outcome));
    this.read.fire();
  }

  private withdraw(document: TextDocument): void {
    this.published.delete(document);
    this.diagnostics.delete(document.uri);
  }

  private under(path: Uri): OpenGrid[] {
    const prefix = `${path.toString()}/`;
    return [...this.grids.values()].filter(({ document }) =>
      `${document.uri.toString()}/`.startsWith(prefix),
    );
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
    this.withdraw(document);
  }

  private async deleted(path: Uri): Promise<void> {
    for (const { document } of this.under(path)) {
      // Some programs save by deleting a file and making it again.
      const exists = await workspace.fs.stat(document.uri).then(Boolean, () => false);
      if (exists) continue;
      this.withdraw(document);
      this.closed(document);
    }
  }
}

function documentsOf(tabs: readonly Tab[]): TextDocument[] {
  const uris = tabs.map((tab) => uriOf(tab)?.toString());
  return workspace.textDocuments.filter(({ uri }) => uris.includes(uri.toString()));
}
