import { dirname } from 'node:path';
import {
  Disposable,
  type TestController,
  type TestItem,
  type TextDocument,
  type Uri,
  workspace,
} from 'vscode';
import { CHECK_IDS, type CheckId, findDefinitions, TITLES } from '../../check';
import { baseName, documentIfOpen, isUnder } from '../workbench/files';
import { solutionsInWorkspace } from './choose';
import { rangeOf } from './source-marks';

export function isSolution(document: TextDocument): boolean {
  const isPythonFile = document.languageId === 'python' && document.uri.scheme === 'file';
  return isPythonFile && findDefinitions(document.getText()).length > 0;
}

export function checkOf(item: TestItem): CheckId | undefined {
  return CHECK_IDS.find((id) => id === item.id);
}

/** The Testing view's items: one for each solution, with its eight checks under it. */
export class TestTree {
  private readonly listeners: Disposable;

  constructor(private readonly controller: TestController) {
    const search = async (): Promise<void> => {
      for (const file of await solutionsInWorkspace()) await this.itemFor(file);
    };
    controller.resolveHandler = controller.refreshHandler = search;
    const files = workspace.createFileSystemWatcher('**', true, true);
    this.listeners = Disposable.from(
      files,
      files.onDidDelete((path) => this.removeUnder(path)),
      workspace.onDidOpenTextDocument((document) => this.read(document)),
      workspace.onDidSaveTextDocument((document) => this.read(document)),
    );
    for (const document of workspace.textDocuments) this.read(document);
  }

  get all(): TestItem[] {
    return Array.from(this.controller.items, ([, item]) => item);
  }

  find(file: Uri): TestItem | undefined {
    return this.controller.items.get(file.toString());
  }

  /** Its checks stand on the definitions as they now are in the file. */
  async itemFor(file: Uri): Promise<TestItem> {
    const open = documentIfOpen(file);
    const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
    const text = open?.getText() ?? (await workspace.fs.readFile(file).then(decode, () => ''));
    return this.place(file, text);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private read(document: TextDocument): void {
    if (isSolution(document)) this.place(document.uri, document.getText());
  }

  private place(file: Uri, text: string): TestItem {
    const item = this.find(file) ?? this.add(file);
    const definitions = findDefinitions(text);
    for (const [id, check] of item.children) {
      const definition = definitions.at(id === 'list' ? 0 : -1);
      check.range = rangeOf(definition ?? { line: 1 });
    }
    return item;
  }

  private add(file: Uri): TestItem {
    const { controller } = this;
    const item = controller.createTestItem(file.toString(), baseName(file), file);
    const folder = dirname(workspace.asRelativePath(file));
    item.description = folder === '.' ? undefined : folder;
    CHECK_IDS.forEach((id, index) => {
      const check = controller.createTestItem(id, TITLES[id], file);
      item.children.add(Object.assign(check, { description: id, sortText: `${index}` }));
    });
    controller.items.add(item);
    return item;
  }

  private removeUnder(path: Uri): void {
    for (const { id, uri } of this.all) {
      if (uri && isUnder(uri, path)) this.controller.items.delete(id);
    }
  }
}
