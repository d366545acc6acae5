import { valueAt } from '../../engine/explain';
import { type Area, type FlatGrid, sameSize, type Size } from '../../engine/grid';
import type { Job } from '../../engine/job';
import type { Revision } from '../../format/edit';
import type { Request } from '../../protocol';
import type { EditQueue, Travel } from './edit-queue';
import { carryOut } from './intents';
import { readable, type ReadText } from './reading';

/** The value that is being typed, and what it replaced. */
interface Typed {
  id: string;
  area: Area;
  size: Size;
  had: number;
  written: number;
}

/** Carries out one page's requests. */
export class Requests {
  count = 0;
  private typed: Typed | undefined;

  constructor(
    private readonly edits: EditQueue,
    private readonly text: { readonly current: ReadText },
    private readonly travel: Travel,
  ) {}

  async make(request: Request): Promise<void> {
    const { edits, travel } = this;
    this.count++;
    if (request.type === 'edit') return edits.edit(() => this.revise(request), request.typing);
    if (request.type !== 'cancel') return edits.travel(request.type, travel);
    // Undo leaves no trace, but cannot reach past a change by anyone else, such as Auto Save.
    const { typing } = request;
    await Promise.all([
      edits.travel('undo', travel, typing),
      edits.edit(() => this.restore(typing)),
    ]);
  }

  private *revise({ intent, size, typing: id }: Extract<Request, { type: 'edit' }>): Job<Revision> {
    const { current } = this.text;
    const revision = yield* carryOut(intent, current, size);
    if (id !== undefined && intent.kind === 'fill') {
      const { area, value: written } = intent;
      const { grid } = readable(current.reading);
      const had = id === this.typed?.id ? this.typed.had : valueIn(grid, area);
      this.typed = { id, area, size: { rows: grid.rows, columns: grid.columns }, had, written };
    }
    return revision;
  }

  /** Puts back what a cell had, if it still holds what was typed. */
  private *restore(id: string): Job<Revision> {
    const { typed, text } = this;
    const syntax = readable(text.current.reading);
    const { grid } = syntax;
    const isThere =
      typed?.id === id && sameSize(grid, typed.size) && valueIn(grid, typed.area) === typed.written;
    if (!isThere) return { edits: [], syntax };
    return yield* carryOut({ kind: 'fill', area: typed.area, value: typed.had }, text.current);
  }
}

function valueIn(grid: FlatGrid, { row, column }: Area): number {
  return valueAt(grid, [row, column]);
}
