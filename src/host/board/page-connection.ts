import { Disposable, env, type Uri, type WebviewPanel } from 'vscode';
import type { BoardMessage, HostMessage, Snapshot } from '../../protocol';
import type { LiveRun } from '../document/live-run';
import { holdRunsUntil } from '../document/time-slices';
import { reportingErrors } from '../workbench/errors';
import { FrameReader } from './frame-reader';
import { renderHtml } from './html';

/** The messages that a connection does not handle itself. */
export type OwnerMessage = Exclude<BoardMessage, { type: 'ready' | 'focus' | 'frame' | 'copy' }>;

/** What a page shows, and who acts on what the user does there. */
export interface PageOwner {
  readonly simulation: LiveRun | undefined;
  /** A new page has loaded, and knows nothing until it is given a snapshot. */
  pageLoaded(): unknown;
  receive(message: OwnerMessage): unknown;
}

/**
 * Exchanges messages with the page in a webview panel. VS Code unloads the page whenever its tab is
 * hidden, so one connection serves many loads, each of which begins with a `ready` message.
 */
export class PageConnection {
  private readonly frames = new FrameReader();
  private readonly listeners: Disposable;
  private stage: 'absent' | 'loaded' | 'hasSnapshot' = 'absent';
  private focused = true;
  private readonly waiting: HostMessage[] = [];

  constructor(
    readonly view: WebviewPanel,
    assets: Uri,
    private readonly owner: PageOwner,
  ) {
    const { webview } = view;
    this.listeners = Disposable.from(
      webview.onDidReceiveMessage((message: BoardMessage) =>
        reportingErrors(() => this.receive(message)),
      ),
      view.onDidChangeViewState(() => {
        if (!view.visible) this.pageUnloaded();
      }),
    );
    webview.options = { enableScripts: true, localResourceRoots: [assets] };
    webview.html = renderHtml(webview, assets);
  }

  get hasFocus(): boolean {
    return this.stage !== 'absent' && this.focused && this.view.active;
  }

  sendSnapshot(snapshot: Snapshot): void {
    if (this.stage === 'absent') return;
    this.stage = 'hasSnapshot';
    const delivery = this.view.webview.postMessage({ type: 'snapshot', snapshot });
    if (snapshot.content) holdRunsUntil(delivery);
    for (const message of this.waiting.splice(0)) this.send(message);
  }

  /** Sends a message now, or as soon as the page has had a snapshot. */
  send(message: HostMessage): void {
    if (this.stage === 'hasSnapshot') void this.view.webview.postMessage(message);
    else this.waiting.push(message);
  }

  dispose(): void {
    this.pageUnloaded();
    this.listeners.dispose();
  }

  private receive(message: BoardMessage): unknown {
    switch (message.type) {
      case 'ready':
        this.stage = 'loaded';
        this.focused = true;
        return this.owner.pageLoaded();
      case 'focus':
        this.focused = message.focused;
        return undefined;
      case 'frame':
        return this.sendFrame(message.runId, message.step);
      case 'copy':
        return env.clipboard.writeText(message.text);
      default:
        return this.owner.receive(message);
    }
  }

  private pageUnloaded(): void {
    this.stage = 'absent';
    this.frames.cancel();
  }

  private async sendFrame(runId: number, step: number): Promise<void> {
    const { id, run } = this.owner.simulation ?? {};
    const before = id === runId && run ? await this.frames.read(run, step - 1) : undefined;
    if (this.stage !== 'hasSnapshot') return;
    holdRunsUntil(this.view.webview.postMessage({ type: 'frame', runId, step, before }));
  }
}
