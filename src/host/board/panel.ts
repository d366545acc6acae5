import { type Disposable, env, type Uri, type WebviewPanel } from 'vscode';
import type { Readable, Request, Unreadable } from '../../protocol';
import { copyFrame, startFromStep } from '../commands/frame';
import { fillEmptyGrid } from '../commands/new-grid';
import { openText } from '../commands/open-text';
import { carryOut } from '../document/intents';
import type { OpenGrid } from '../document/open-grid';
import type { Simulation } from '../document/simulation';
import { amend } from './amend';
import { contentOf } from './content';
import { type OwnersMessage, Page, type PageOwner } from './page';
import { runState } from './run-state';

/** One board on one document. */
export class BoardPanel implements PageOwner {
  readonly page: Page;
  private readonly listener: Disposable;
  /** What the page has been given. */
  private shown: { version: number; content: Readable | Unreadable } | undefined;
  private requests = 0;

  constructor(
    readonly grid: OpenGrid,
    view: WebviewPanel,
    assets: Uri,
  ) {
    this.page = new Page(view, assets, this);
    this.listener = grid.onDidChange(() => this.inform());
  }

  get simulation(): Simulation | undefined {
    return this.grid.scheduler.simulation;
  }

  greet(): Promise<void> {
    this.shown = undefined;
    this.requests = 0;
    return this.grid.refresh();
  }

  receive(message: OwnersMessage): unknown {
    const { grid } = this;
    switch (message.type) {
      case 'edit':
      case 'undo':
      case 'redo':
        return this.request(message);
      case 'readClipboard':
        return env.clipboard.readText().then((text) => this.page.send({ type: 'paste', text }));
      case 'startFromStep':
        return startFromStep(grid, message.step);
      case 'copyFrame':
        return copyFrame(grid, message.step);
      case 'simulate':
        return grid.simulate();
      case 'pause':
        grid.scheduler.pause();
        return undefined;
      case 'openText':
        return openText(grid);
      case 'makeGrid':
        return fillEmptyGrid(grid);
      case 'report':
        return undefined;
    }
  }

  dispose(): void {
    this.page.dispose();
    this.listener.dispose();
  }

  private request(request: Request): Promise<void> {
    const { edits, text } = this.grid;
    this.requests++;
    if (request.type === 'redo') return edits.travel('redo');
    if (request.type === 'undo') return edits.travel('undo', request.typing);
    return edits.edit(() => carryOut(request.intent, text.current, request.size), request.typing);
  }

  /** The grid speaks only when its queue is empty, so by then every request has been answered. */
  private inform(): void {
    const { document, reading, scheduler, text } = this.grid;
    const { version } = document;
    const before = this.shown;
    this.shown =
      before?.version === version ? before : { version, content: contentOf(document, reading) };
    this.page.inform({
      content: this.shown === before ? undefined : amend(before?.content, this.shown.content),
      readOnly: text.readOnly,
      run: runState(scheduler),
      answered: this.requests,
    });
  }
}
