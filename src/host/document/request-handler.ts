import { valueAt } from '../../engine/explain';
import { type Area, type FlatGrid, sameSize, type Size } from '../../engine/grid';
import type { Job } from '../../engine/job';
import type { Revision } from '../../format/edit';
import type { EditRequest } from '../../protocol';
import type { EditQueue, HistoryStep } from './edit-queue';
import { reviseText } from './intents';
import { requireGrid, type ReadText } from './reading';

/** The value that is being typed, and what it replaced. */
interface TypedValue {
  id: string;
  area: Area;
  size: Size;
  original: number;
  written: number;
}

/** Puts one page's edits, undos and redos into the document's queue. */
export class RequestHandler {
  /** How many requests the page has made since it loaded. */
  count = 0;
  private typed: TypedValue | undefined;

  constructor(
    private readonly edits: EditQueue,
    private readonly text: { readonly current: ReadText },
    private readonly stepHistory: HistoryStep,
  ) {}

  async handle(request: EditRequest): Promise<void> {
    const { edits, stepHistory } = this;
    this.count++;
    if (request.type === 'edit') return edits.edit(() => this.revise(request), request.typing);
    if (request.type !== 'cancel') return edits.undoOrRedo(request.type, stepHistory);
    // Escape first tries an undo, which leaves nothing in the history. That cannot reach past a
    // change by anyone else, such as Auto Save, so an edit then puts the old value back.
    const { typing } = request;
    await Promise.all([
      edits.undoOrRedo('undo', stepHistory, typing),
      edits.edit(() => this.restore(typing)),
    ]);
  }

  private *revise({
    intent,
    size,
    typing: id,
  }: Extract<EditRequest, { type: 'edit' }>): Job<Revision> {
    const { current } = this.text;
    const revision = yield* reviseText(intent, current, size);
    if (id !== undefined && intent.kind === 'fill') {
      const { area, value: written } = intent;
      const { grid } = requireGrid(current.reading);
      const original = id === this.typed?.id ? this.typed.original : firstValue(grid, area);
      this.typed = {
        id,
        area,
        size: { rows: grid.rows, columns: grid.columns },
        original,
        written,
      };
    }
    return revision;
  }

  /** Puts back what a cell had, if it still holds what was typed. */
  private *restore(id: string): Job<Revision> {
    const { typed, text } = this;
    const syntax = requireGrid(text.current.reading);
    const { grid } = syntax;
    const isThere =
      typed?.id === id &&
      sameSize(grid, typed.size) &&
      firstValue(grid, typed.area) === typed.written;
    if (!isThere) return { edits: [], syntax };
    return yield* reviseText(
      { kind: 'fill', area: typed.area, value: typed.original },
      text.current,
    );
  }
}

function firstValue(grid: FlatGrid, { row, column }: Area): number {
  return valueAt(grid, [row, column]);
}
