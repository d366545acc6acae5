import { contestedCells, givers } from '../src/engine/explain';
import type { FlatGrid } from '../src/engine/grid';
import { grouped } from '../src/engine/words';
import type { Comparison, HostMessage, Readable, Unreadable } from '../src/protocol';
import { BoardView } from './board/board-view';
import { Caption } from './caption';
import { ComparisonView, Pane } from './comparison';
import { element, prefersStillness } from './dom';
import { type Editable, Editing } from './editing/editing';
import { only, within } from './editing/selection';
import { Selector } from './editing/selector';
import { memory, post, remember } from './host';
import { bindKeys } from './keys';
import { type Frame, Frames } from './timeline/frames';
import { Player } from './timeline/player';
import { Timeline } from './timeline/timeline';

const TRAVEL_MS = 380;
/** Faster than this, travelling items are only a flicker. */
const MAX_ANIMATED_SPEED = 6;

/** The board with its timeline: it holds the parts together, and draws them from one state. */
export class Workbench implements Editable {
  readonly element: HTMLElement;
  private readonly view = new BoardView('Board', memory.viewpoint);
  private readonly pane = new Pane(this.view);
  private readonly compared = new ComparisonView();
  private readonly caption = new Caption(this.view.camera);
  private readonly frames: Frames;
  private readonly player: Player;
  private readonly timeline: Timeline;
  private readonly selector: Selector;
  private readonly editing: Editing;
  private drawn: Frame | undefined;

  constructor(private document: Readable) {
    const { view } = this;
    const render = (): void => this.render();
    this.frames = new Frames(document.grid, render);
    this.player = new Player(this.frames, render);
    this.timeline = new Timeline(this.frames, this.player, (stop) => {
      post({ type: 'edit', edit: { intent: { kind: 'stop', stop }, version: this.version } });
    });
    this.selector = new Selector(view, () => this.grid, render);
    // A message stays until the user's next move, and a passing pointer is not one.
    for (const type of ['pointerdown', 'keydown']) {
      window.addEventListener(type, () => this.tell(''), { capture: true });
    }
    this.editing = new Editing(view, this.selector, this);
    view.grid.setAttribute('aria-describedby', 'explanation');
    view.onMove = () => {
      remember({ viewpoint: view.camera.chosen });
      this.editing.input.place();
    };

    this.element = element(
      'main',
      { class: 'workbench', tabindex: '-1' },
      element('h1', { class: 'unseen' }, 'Overflow Grid'),
      this.compared.banner,
      element('div', { class: 'panes' }, this.pane.element, this.compared.pane.element),
      this.caption.element,
      this.timeline.element,
    );
    this.element.addEventListener('focus', () => this.focus());
    const { nextOverflow, previousOverflow } = this.editing.commands;
    bindKeys(this.element, {
      ...this.timeline.keymap,
      ...this.caption.keymap,
      'Ctrl+Z': () => post({ type: 'undo' }),
      'Ctrl+Shift+Z': () => post({ type: 'redo' }),
      'Ctrl+Y': () => post({ type: 'redo' }),
      F8: nextOverflow,
      'Shift+F8': previousOverflow,
    });
  }

  get grid(): FlatGrid {
    return this.frames.shown.grid;
  }

  get version(): number {
    return this.document.version;
  }

  get lock(): string | undefined {
    if (this.document.readOnly) return 'This document is read-only.';
    if (this.frames.position === 0 || this.frames.last === 0) return undefined;
    return 'Only step 0 is the file. Go back to it with <, or right-click for Start from This Step.';
  }

  tell(message: string): void {
    this.caption.tell(message);
  }

  focus(): void {
    this.view.grid.focus();
  }

  receive(message: Exclude<HostMessage, Unreadable>): void {
    const { frames } = this;
    switch (message.type) {
      case 'grid':
        this.document = message;
        this.selector.expectedSize = undefined;
        this.timeline.showDocument(message);
        this.player.pause();
        frames.setStart(message.grid);
        return this.render();
      case 'run':
        return frames.setRun(message.run);
      case 'frame':
      case 'noFrame':
        return frames.receive(message);
      case 'comparison':
        return this.compare(message.comparison);
      case 'play':
        this.editing.input.close();
        return this.player.playFromStart();
      case 'select':
        this.player.pause();
        frames.seek(0);
        return this.selector.jumpTo(message.cell);
      case 'command': {
        const { command } = message;
        if (command !== 'startFromStep' && command !== 'copyFrame') {
          return this.editing.commands[command]();
        }
        this.player.pause();
        return post({ type: command, step: frames.shown.step });
      }
    }
  }

  private compare(comparison: Comparison): void {
    const { frames } = this;
    const seen = memory.compared === comparison.message;
    this.compared.set(comparison);
    remember({ compared: comparison.message });
    frames.otherSteps = comparison.frames.length;
    frames.seek(seen ? frames.position : comparison.step);
    const firstWrong = this.compared.differing.at(0);
    if (firstWrong && !seen) this.selector.select(only(firstWrong));
  }

  private render(): void {
    const { frames, view, selector, player } = this;
    const { shown, run, position, reached } = frames;
    const { grid } = shown;
    const { comparison } = this.compared;
    const pastTheEnd = comparison && position > reached;
    const ending = `The run ends at step ${grouped(reached)}.`;
    this.pane.label(comparison && 'Right answer', pastTheEnd ? ending : undefined);

    const step = pastTheEnd ? position : shown.step;
    this.compared.show(step, this.document.grid, pastTheEnd ? undefined : grid);
    const outcome = run?.stale && shown.step === 0 ? undefined : run?.outcome;
    const contested =
      outcome?.outcome === 'contested' && outcome.steps === shown.step
        ? contestedCells(grid)
        : undefined;
    const selection = { area: selector.area, active: selector.selection.active };
    // Looking back at a large frame costs as much as drawing it, and nobody reads that fast.
    const racing = player.playing && player.stepsPerSecond > MAX_ANIMATED_SPEED;
    const subject = within(grid, only(selector.hovered ?? selection.active)).active;
    const gifts =
      shown.before && !player.playing
        ? { to: subject, from: givers(shown.before(), subject) }
        : undefined;
    const stepped = this.drawn !== shown && (player.playing || this.drawn?.step === shown.step - 1);
    const durationMs = Math.min(TRAVEL_MS, player.playing ? 600 / player.stepsPerSecond : Infinity);
    const arrival =
      stepped && shown.before && !racing && !comparison && !prefersStillness()
        ? { before: shown.before(), durationMs }
        : undefined;
    view.show({ grid, selection, gifts, contested, arrival, differing: this.compared.differing });
    this.drawn = shown;

    if (racing || pastTheEnd) this.caption.clear();
    else this.caption.explain(shown, subject);
    view.grid.ariaReadOnly = `${!!this.lock}`;
    view.grid.dataset.vscodeContext = JSON.stringify({
      webviewSection: 'board',
      preventDefaultContextMenuItems: true,
      editable: !this.lock,
      canStartHere: !this.document.readOnly && shown.step > 0,
    });
    this.timeline.render();
  }
}
