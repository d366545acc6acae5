import { Disposable, EventEmitter, type Uri, workspace } from 'vscode';
import { Solution } from './solution';

/** Every solution that has been met. It tells each of what happens to its files. */
export class Solutions {
  private readonly known = new Map<string, Solution>();
  private readonly changed = new EventEmitter<Solution>();
  readonly onDidChange = this.changed.event;
  private readonly listeners: Disposable;

  constructor() {
    const files = workspace.createFileSystemWatcher('**/*.py', true);
    const written = (file: Uri): void => this.each((solution) => solution.fileWritten(file));
    this.listeners = Disposable.from(
      this.changed,
      files,
      files.onDidChange(written),
      files.onDidDelete(written),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.each((solution) => solution.fileEdited(document.uri));
      }),
      workspace.onDidChangeConfiguration((change) =>
        this.each((solution) => {
          const affected = change.affectsConfiguration('overflowGrid.check', solution.uri);
          if (affected) solution.settingChanged();
        }),
      ),
    );
  }

  find(file: Uri): Solution | undefined {
    return this.known.get(file.toString());
  }

  of(file: Uri): Solution {
    const known = this.find(file);
    if (known) return known;
    if (file.scheme !== 'file') throw new Error('Save the solution as a file first.');
    const solution = new Solution(file);
    this.known.set(file.toString(), solution);
    solution.onDidChange(() => this.changed.fire(solution));
    return solution;
  }

  dispose(): void {
    this.listeners.dispose();
    this.each((solution) => solution.dispose());
  }

  private each(visit: (solution: Solution) => unknown): void {
    for (const solution of this.known.values()) visit(solution);
  }
}
