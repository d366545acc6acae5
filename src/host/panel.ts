import {
  commands,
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
import { giveWayTo, sleep } from './slices';

/** VS Code waits only a little longer than this to save, so a longer backlog needs a second save. */
const SAVE_PATIENCE_MS = 1000;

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
        if (save.document === grid.document) save.waitUntil(this.beforeSave(save.reason));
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
      case 'undo':
      case 'redo':
        // These act on the active editor, and must not overtake the edits before them.
        return grid.edits.inTurn(
          async () => this.view.active && commands.executeCommand(message.type),
        );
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
        await grid.edits.settled();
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

  private async beforeSave(reason: TextDocumentSaveReason): Promise<void> {
    if (reason !== TextDocumentSaveReason.Manual) return;
    this.commitDraft();
    const { edits, document } = this.grid;
    const settled = edits.settled().then(() => true);
    if (await Promise.race([settled, sleep(SAVE_PATIENCE_MS)])) return;
    void settled.then(() => document.save());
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
    try {
      await this.grid.edit(
        ({ source }) => editsFor(source, changeFor(intent, source.grid)),
        version,
      );
    } catch (error) {
      if (this.shown) await this.greet(); // The page may have run ahead of the refused edit.
      throw error;
    }
    if (intent.kind === 'stop') await this.grid.simulate('automatic');
  }

  private async sendFrame(runId: number, step: number): Promise<void> {
    const { id, run } = this.grid.simulation ?? {};
    const before = id === runId && run && (await this.frames.read(run, step - 1));
    if (this.shown) {
      this.send(before ? { type: 'frame', runId, step, before } : { type: 'noFrame' });
    }
  }
}
