import { BoardView } from '../board/board-view';
import type { Viewpoint } from '../board/camera';
import { element, setProse } from '../dom';
import type { PaneScene } from '../scene/boards';

/** One board with its heading, or a note in its place where there is no grid to show. */
export class Pane {
  readonly view: BoardView;
  readonly element: HTMLElement;
  private readonly heading = element('h2');
  private readonly remark = element('p', { class: 'sharing' });
  private readonly note = element('p', { class: 'absent' });

  constructor(name: string) {
    this.view = new BoardView(name);
    this.element = element(
      'div',
      { class: 'pane' },
      this.heading,
      this.remark,
      this.view.element,
      this.note,
    );
  }

  show(scene: PaneScene | undefined, viewpoint: Viewpoint | undefined): void {
    this.element.hidden = !scene;
    if (!scene) return;
    const { heading, remark, board } = scene;
    const isNote = typeof board === 'string';
    this.heading.hidden = !heading;
    setProse(this.heading, heading ?? '');
    this.remark.hidden = !remark;
    setProse(this.remark, remark ?? '');
    this.note.hidden = !isNote;
    this.view.element.hidden = isNote;
    if (isNote) return setProse(this.note, board);
    this.view.camera.setViewpoint(viewpoint);
    this.view.show(board);
  }
}
