import {
  type ExtensionContext,
  type QuickPickItem,
  QuickPickItemKind,
  Uri,
  workspace,
} from 'vscode';
import { findOpenDocument, exists } from '../workbench/files';
import { candidateNames } from '../workbench/new-files';
import { Questions } from '../workbench/questions';
import { openBoard } from '../workbench/tabs';

interface BundledExample {
  /** The file's name, without `.grid`. */
  stem: string;
  title: string;
}

/** The files in examples/, listed by the build: in a browser, that folder cannot be read. */
declare const EXAMPLES: BundledExample[];

interface Choice extends QuickPickItem {
  file?: () => Uri | Promise<Uri>;
}

/** Offers the examples, after the copies of them that the user has changed. */
export async function openExample(context: ExtensionContext): Promise<void> {
  const copies = new ExampleCopies(context);
  const changed = (await copies.listChanged()).map(({ example, name, uri }) => ({
    label: name,
    description: example.title,
    file: () => uri,
  }));
  const originals = EXAMPLES.map((example) => ({
    label: example.title,
    description: `${example.stem}.grid`,
    file: () => copies.unchangedCopy(example),
  }));
  const choices = [...section('Changed by you', changed), ...section('Examples', originals)];
  const questions = new Questions('Open Example');
  try {
    const choice = await questions.pick(choices, { matchOnDescription: true });
    if (choice?.file) await openBoard(await choice.file());
  } finally {
    questions.dispose();
  }
}

/** VS Code leaves out a separator that has nothing under it. */
function section(label: string, choices: Choice[]): Choice[] {
  return [{ label, kind: QuickPickItemKind.Separator }, ...choices];
}

/** The user works on copies, since an update of the extension replaces the originals. */
class ExampleCopies {
  private readonly folder: Uri;

  constructor(private readonly context: ExtensionContext) {
    const chosen = workspace.getConfiguration('overflowGrid').get<string>('examplesFolder');
    this.folder = chosen ? Uri.file(chosen) : Uri.joinPath(context.globalStorageUri, 'examples');
  }

  async listChanged(): Promise<{ example: BundledExample; name: string; uri: Uri }[]> {
    const entries = await workspace.fs.readDirectory(this.folder).then(undefined, () => []);
    const changed = [];
    for (const [name] of entries) {
      // Both `cycle.grid` and `cycle-2.grid` are copies of the example `cycle`.
      const copiedStem = /^(.+?)(-\d+)?\.grid$/.exec(name)?.[1];
      const example = EXAMPLES.find(({ stem }) => stem === copiedStem);
      const uri = Uri.joinPath(this.folder, name);
      if (example && (await this.isChanged(uri, example))) changed.push({ example, name, uri });
    }
    return changed;
  }

  /** Finds a copy that the user has not changed, or makes one. */
  async unchangedCopy(example: BundledExample): Promise<Uri> {
    const names = candidateNames(this.folder, example.stem);
    for (;;) {
      const { value: copy } = names.next();
      if (!(await exists(copy))) {
        await workspace.fs.writeFile(copy, await this.original(example));
        return copy;
      }
      if (!(await this.isChanged(copy, example))) return copy;
    }
  }

  private async isChanged(copy: Uri, example: BundledExample): Promise<boolean> {
    if (findOpenDocument(copy)?.isDirty) return true;
    return String(await workspace.fs.readFile(copy)) !== String(await this.original(example));
  }

  private original({ stem }: BundledExample): Thenable<Uint8Array> {
    return workspace.fs.readFile(
      Uri.joinPath(this.context.extensionUri, 'examples', `${stem}.grid`),
    );
  }
}
