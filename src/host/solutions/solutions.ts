import {
  Disposable,
  EventEmitter,
  type GlobPattern,
  RelativePattern,
  Uri,
  workspace,
} from 'vscode';
import { exists, isUnder } from '../workbench/files';
import { Solution } from './solution';

/** Every solution that has been met and is still there. It tells each of what happens to its files. */
export class Solutions {
  private readonly known = new Map<string, Solution>();
  private readonly changed = new EventEmitter<Solution>();
  private readonly went = new EventEmitter<Solution>();
  readonly onDidChange = this.changed.event;
  readonly onDidGo = this.went.event;
  private readonly listeners: { dispose(): unknown }[] = [this.changed, this.went];

  constructor() {
    // A folder that is deleted or renamed is reported by its own name alone.
    const anything = workspace.createFileSystemWatcher('**', true, true);
    this.watch('**/*.py');
    this.listeners.push(
      anything,
      anything.onDidDelete((path) => this.forgetUnder(path)),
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
    if (!workspace.getWorkspaceFolder(file)) {
      this.watch(new RelativePattern(Uri.joinPath(file, '..'), '*.py'));
    }
    return solution;
  }

  dispose(): void {
    Disposable.from(...this.listeners, ...this.known.values()).dispose();
  }

  private watch(pattern: GlobPattern): void {
    const files = workspace.createFileSystemWatcher(pattern);
    const written = (file: Uri): void => this.each((solution) => solution.fileWritten(file));
    this.listeners.push(
      files,
      files.onDidCreate(written),
      files.onDidChange(written),
      files.onDidDelete(written),
    );
  }

  private forgetUnder(path: Uri): void {
    this.each(async (solution) => {
      // Some programs save by deleting a file and making it again.
      if (!isUnder(solution.uri, path) || (await exists(solution.uri))) return;
      this.known.delete(solution.uri.toString());
      this.went.fire(solution);
      solution.dispose();
    });
  }

  private each(visit: (solution: Solution) => unknown): void {
    for (const solution of this.known.values()) visit(solution);
  }
}
