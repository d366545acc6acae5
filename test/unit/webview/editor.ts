import { setImmediate as nextTurn } from 'node:timers/promises';
import { toRows } from '../../../src/engine/grid';
import { withDefaults } from '../../../src/engine/outcome';
import { GridSyntaxError } from '../../../src/format/error';
import { encodeContent } from '../../../src/host/board/encode-content';
import { FrameReader } from '../../../src/host/board/frame-reader';
import { runState } from '../../../src/host/board/run-state';
import { EditQueue } from '../../../src/host/document/edit-queue';
import { RequestHandler } from '../../../src/host/document/request-handler';
import { Scheduler } from '../../../src/host/document/scheduler';
import { buildScene } from '../../../webview/scene/scene';
import { interpretKey } from '../../../webview/state/keys';
import { initialState } from '../../../webview/state/state';
import { Store } from '../../../webview/store';
import { FakeDocument } from '../../support/fake-document';

/** A page's store joined to the host's queue and scheduler. Messages wait until they are let through. */
export class Editor {
  readonly document: FakeDocument;
  readonly store: Store;
  readonly toHost = [];
  readonly toPage = [];
  readonly refusals: string[] = [];
  private readonly requests: RequestHandler;
  private readonly edits: EditQueue;
  private readonly frames = new FrameReader();
  private readonly scheduler = new Scheduler({
    progressed: () => this.inform(),
    started: (work) => this.work.push(work),
  });
  private shown;
  private work = [];

  private constructor(text: string, memory) {
    this.document = new FakeDocument(text);
    this.edits = new EditQueue(this.document, () => this.review());
    this.requests = new RequestHandler(this.edits, this.document, this.document.travel);
    const post = (message) => this.toHost.push(message);
    this.store = new Store(initialState('page', memory), { post, render() {}, perform() {} });
  }

  static async on(text: string, memory?) {
    const editor = new Editor(text, memory);
    editor.review(true);
    await editor.settle();
    return editor;
  }

  get scene() {
    return buildScene(this.store.state);
  }

  get values() {
    return toRows(this.scene.panes[0].board.grid);
  }

  /** Presses keys as the page would take them, characters into an open box included. */
  press(...keys: string[]) {
    const { store } = this;
    for (const key of keys) {
      const reaction = interpretKey(key, store.state.typing ? 'cell' : 'board', store.state, 10);
      if (reaction) store.dispatch(reaction.action);
      const { typing } = store.state;
      if (!typing || (reaction && !reaction.passesOn)) continue;
      const text = key === 'Backspace' ? typing.text.slice(0, -1) : typing.text + key;
      store.dispatch({ type: 'typed', text });
    }
  }

  review(final = false) {
    const { reading } = this.document.current;
    const wanted =
      reading instanceof GridSyntaxError
        ? reading.blank
          ? 'blank'
          : 'unreadable'
        : { grid: reading.grid, options: withDefaults({ stop: reading.stop }) };
    this.scheduler.review({ wanted, final });
    this.inform();
  }

  /** The host takes the next message from the page. */
  hostHears() {
    const message = this.toHost.shift();
    if (message)
      this.work.push(this.serve(message).catch((error) => this.refusals.push(error.message)));
  }

  pageHears() {
    if (this.toPage.length > 0) this.store.dispatch(this.toPage.shift());
  }

  async settle() {
    do {
      while (this.toPage.length > 0) this.pageHears();
      while (this.toHost.length > 0) this.hostHears();
      await Promise.all([...this.work.splice(0), nextTurn()]);
    } while (this.toHost.length + this.toPage.length + this.work.length > 0);
  }

  private async serve(message) {
    const { type, runId, step } = message;
    if (type === 'frame') {
      const before = await this.frames.read(this.scheduler.simulation.run, step - 1);
      return void this.toPage.push({ type, runId, step, before });
    }
    return this.requests.handle(message);
  }

  private inform() {
    if (this.edits.busy) return;
    const { reading } = this.document.current;
    const content =
      reading instanceof GridSyntaxError
        ? { blank: reading.blank }
        : { grid: reading.grid, stop: reading.stop ?? 'stable' };
    const news = encodeContent(this.shown, content);
    this.shown = content;
    const run = runState(this.scheduler);
    this.toPage.push({
      type: 'snapshot',
      snapshot: { content: news, run, readOnly: false, answered: this.requests.count },
    });
  }
}
