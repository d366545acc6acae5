import { endsUseOfControl, isControl } from '../controls';
import { element } from '../dom';
import type { WorkbenchScene } from '../scene/scene';
import type { Dispatch } from '../state/events';
import type { FocusArea } from '../state/keys';
import type { Effect } from '../state/state';
import { Caption } from './caption';
import { CellInput } from './cell-input';
import { Pane } from './pane';
import { Pointer } from './pointer';
import { ReportView } from './report';
import { Stack } from './stack';
import { Timeline } from './timeline';

/** The board with its timeline. It draws a scene, and reports what the user does. */
export class Workbench {
  readonly element: HTMLElement;
  private readonly panes = [new Pane('Board')];
  private readonly boards = element('div', { class: 'boards' }, this.panes[0].element);
  private readonly view = this.panes[0].view;
  private readonly stack = new Stack();
  private readonly report;
  private readonly caption;
  private readonly timeline;
  private readonly input;
  private readonly pointer;
  private scene: WorkbenchScene | undefined;

  constructor(private readonly dispatch: Dispatch) {
    this.report = new ReportView(dispatch);
    this.caption = new Caption(dispatch);
    this.timeline = new Timeline(dispatch);
    this.input = new CellInput(this.view, dispatch);
    this.pointer = new Pointer(this.view, dispatch);
    this.view.grid.setAttribute('aria-describedby', 'explanation');
    this.followCamera(this.panes[0]);
    this.element = element(
      'main',
      { class: 'workbench', tabindex: '-1' },
      element('h1', { class: 'unseen' }, 'Overflow Grid'),
      this.report.element,
      element('div', { class: 'panes' }, this.boards, this.stack.element),
      this.caption.element,
      this.timeline.element,
    );
    this.element.addEventListener('focus', () => this.view.grid.focus());
    // A control that was used with the pointer gives the keys back, so that Space plays.
    this.element.addEventListener('click', ({ detail, target }) => {
      if (detail > 0 && endsUseOfControl(target)) this.element.focus();
    });
  }

  get rowsInView(): number {
    return this.view.camera.visible.rows;
  }

  findFocusArea(target: EventTarget | null): FocusArea {
    if (target === this.view.grid) return 'board';
    if (target === this.input.element) return 'cell';
    if (target === this.timeline.slider) return 'slider';
    return isControl(target) ? 'control' : 'page';
  }

  show(scene: WorkbenchScene): void {
    const { grid } = this.view;
    this.scene = scene;
    this.report.show(scene.report, !!scene.stack);
    this.stack.show(scene.stack);
    this.caption.show(scene);
    this.timeline.show(scene.timeline);
    while (this.panes.length < scene.panes.length) this.addPane();
    this.boards.classList.toggle('variables', !!scene.stack);
    this.panes.forEach((pane, i) => pane.show(scene.panes.at(i), scene.viewpoint));
    this.input.show(scene.typing);
    grid.ariaReadOnly = `${!scene.menu.editable}`;
    const menu = { webviewSection: 'board', preventDefaultContextMenuItems: true, ...scene.menu };
    grid.dataset.vscodeContext = JSON.stringify(menu);
  }

  perform(effect: Exclude<Effect, { type: 'post' }>): void {
    const { camera, grid } = this.view;
    if (effect.type === 'focus') return grid.focus();
    if (effect.type === 'zoom') return camera.zoomBy(effect.factor);
    this.pointer.forget();
    camera[effect.type](effect.cell);
  }

  private addPane(): void {
    const pane = new Pane(
      this.panes.length === 1 ? "Solution's board" : `Board ${this.panes.length + 1}`,
    );
    this.followCamera(pane);
    this.panes.push(pane);
    this.boards.append(pane.element);
  }

  /** The boards pan and zoom together. */
  private followCamera({ view }: Pane): void {
    view.onMove = () => {
      const { chosen } = view.camera;
      if (chosen !== this.scene?.viewpoint) this.dispatch({ type: 'moved', viewpoint: chosen });
      this.input.show(this.scene?.typing);
      this.pointer.updateHover();
    };
  }
}
