import {
  Disposable,
  env,
  TextDocumentSaveReason,
  type Uri,
  type WebviewPanel,
  workspace,
} from 'vscode';
import { editsFor } from '../format/edit';
import type { BoardMessage, Edit, HostMessage } from '../protocol';
import { copyFrame, startFromStep } from './commands/frame';
import { fillEmptyGrid } from './commands/new-grid';
import { openText } from './commands/open-text';
import { reportingErrors } from './errors';
import { FrameReader } from './frames';
import { changeFor } from './intents';
import { readingMessage, runState } from './messages';
import type { OpenGrid, ShownComparison } from './open-grid';
import { page } from './page';
import { isReadOnly } from './read-only';
import { giveWayTo } from './slices';

/** One board on one document. The page is thrown away whenever its tab is hidden. */
export class BoardPanel {
  private readonly frames = new FrameReader();
  private readonly listeners: Disposable;
  /** What the page has been told; undefined while there is no page to tell. */
  private shown: { version?: number; comparison?: ShownComparison } | undefined;
  private waiting: HostMessage[] = [];
  private readOnly = false;
  private draft: Edit | undefined;

  constructor(
    readonly grid: OpenGrid,
    readonly view: WebviewPanel,
    assets: Uri,
  ) {
    const { webview } = view;
    this.listeners = Disposable.from(
      webview.onDidReceiveMessage((message: BoardMessage) =>
        reportingErrors(() => this.receive(message)),
      ),
      grid.onDidChange(() => this.update()),
      view.onDidChangeViewState(() => {
        if (!view.visible) this.leave();
      }),
      workspace.onWillSaveTextDocument((save) => {
        if (save.document !== grid.document) return;
        if (save.reason === TextDocumentSaveReason.Manual) this.commitDraft();
        save.waitUntil(grid.settled());
      }),
      workspace.onDidChangeConfiguration(async (change) => {
        if (this.shown && change.affectsConfiguration('files')) await this.greet();
      }),
    );
    webview.options = { enableScripts: true, localResourceRoots: [assets] };
    webview.html = page(webview, assets);
  }

  /** Sends a message now, or as soon as the page is ready. */
  send(message: HostMessage): void {
    if (!this.shown) return void this.waiting.push(message);
    const delivery = this.view.webview.postMessage(message);
    if (message.type === 'grid' || message.type === 'frame') giveWayTo(delivery);
  }

  play(): void {
    this.update();
    this.send({ type: 'play' });
  }

  /** Makes what is being typed into a cell part of the document. */
  commitDraft(): void {
    const { draft } = this;
    if (draft) void reportingErrors(() => this.edit(draft));
  }

  dispose(): void {
    this.leave();
    this.listeners.dispose();
  }

  private async receive(message: BoardMessage): Promise<void> {
    const { grid } = this;
    switch (message.type) {
      case 'ready':
        return this.greet();
      case 'frame':
        return this.sendFrame(message.runId, message.step);
      case 'edit':
        return this.edit(message.edit);
      case 'draft':
        this.draft = message.edit;
        return;
      case 'copy':
        return env.clipboard.writeText(message.text);
      case 'paste': {
        const { area, version } = message;
        const text = await env.clipboard.readText();
        return this.edit({ intent: { kind: 'paste', area, text }, version });
      }
      case 'startFromStep':
        return startFromStep(grid, message.step);
      case 'copyFrame':
        return copyFrame(grid, message.step);
      case 'simulate':
        await grid.settled();
        return grid.simulate('asked');
      case 'pause':
        return grid.simulation?.pause();
      case 'openText':
        return openText(grid);
      case 'makeGrid':
        return fillEmptyGrid(grid);
      case 'comparison':
        return grid.comparison?.act(message.action);
    }
  }

  private async greet(): Promise<void> {
    this.readOnly = await isReadOnly(this.grid.document);
    this.shown = {};
    this.update();
    for (const message of this.waiting.splice(0)) this.send(message);
  }

  private leave(): void {
    this.shown = undefined;
    this.frames.cancel();
    this.commitDraft();
  }

  private update(): void {
    const { grid, shown } = this;
    if (!shown) return;
    const { document, comparison } = grid;
    this.shown = { version: document.version, comparison };
    if (shown.version !== document.version) this.send(readingMessage(grid, this.readOnly));
    const run = runState(grid);
    if (run) this.send({ type: 'run', run });
    if (comparison && comparison !== shown.comparison) {
      this.send({ type: 'comparison', comparison: comparison.view });
    }
  }

  private async edit({ intent, version }: Edit): Promise<void> {
    this.draft = undefined;
    await this.grid.edit(({ source }) => editsFor(source, changeFor(intent, source.grid)), version);
    if (intent.kind === 'stop') await this.grid.simulate('automatic');
  }

  private async sendFrame(runId: number, step: number): Promise<void> {
    const { id, run } = this.grid.simulation ?? {};
    const before = id === runId && run && (await this.frames.read(run, step - 1));
    if (this.shown)
      this.send(before ? { type: 'frame', runId, step, before } : { type: 'noFrame' });
  }
}
