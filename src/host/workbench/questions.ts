import { type Event, type QuickInput, type QuickPickItem, window } from 'vscode';

/**
 * Questions that one command asks in turn. An answered question stays open until the next one, or
 * until `dispose`. VS Code's `showQuickPick` closes at once, and gives the keyboard back to the
 * editor that was in front, so keys that are meant for the command's result would edit that file.
 */
export class Questions {
  private readonly boxes: QuickInput[] = [];

  constructor(private readonly title: string) {}

  /** Undefined if the user cancels. */
  pick<Item extends QuickPickItem>(
    items: Item[],
    { matchOnDescription = false } = {},
  ): Promise<Item | undefined> {
    const box = window.createQuickPick<Item>();
    box.items = items;
    box.matchOnDescription = matchOnDescription;
    return this.waitForAnswer(box, () => box.selectedItems.at(0));
  }

  /**
   * Undefined if the user cancels.
   * @param read Gives the answer, or else what is wrong with the text.
   */
  ask<Answer extends object | number>(
    prompt: string,
    value: string,
    read: (text: string) => Answer | string,
  ): Promise<Answer | undefined> {
    const box = Object.assign(window.createInputBox(), { prompt, value });
    const validate = (): Answer | undefined => {
      const answer = read(box.value);
      box.validationMessage = typeof answer === 'string' ? answer : undefined;
      return typeof answer === 'string' ? undefined : answer;
    };
    box.onDidChangeValue(validate);
    return this.waitForAnswer(box, validate);
  }

  dispose(): void {
    for (const box of this.boxes) box.dispose();
  }

  private waitForAnswer<Answer>(
    box: QuickInput & { onDidAccept: Event<void> },
    readAnswer: () => Answer | undefined,
  ): Promise<Answer | undefined> {
    this.boxes.push(box);
    box.title = this.title;
    return new Promise((resolve) => {
      box.onDidHide(() => resolve(undefined));
      box.onDidAccept(() => {
        const answer = readAnswer();
        if (answer === undefined) return;
        box.enabled = false;
        box.busy = true;
        resolve(answer);
      });
      box.show();
    });
  }
}
