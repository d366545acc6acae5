// Turns what the user asked for on a board into edits of the document's text.
import { type FlatGrid, mapArea, sameSize, type Size } from '../../engine/grid';
import type { Job } from '../../engine/job';
import type { GridChange } from '../../format/change';
import { changeGrid, type Revision } from '../../format/edit';
import { GridSyntaxError } from '../../format/error';
import { readBlock, readGridAsJob } from '../../format/read';
import { writeNewFile } from '../../format/write';
import type { Intent } from '../../protocol';
import { requireGrid, type ReadText } from './reading';

/** @param size The grid's size as the user saw it. If that has changed, so have the cells' places. */
export function reviseText(
  intent: Intent,
  { text, reading }: ReadText,
  size?: Size,
): Job<Revision> {
  if (intent.kind === 'create') return addGrid({ text, reading }, intent.text);
  const syntax = requireGrid(reading);
  if (size && !sameSize(size, syntax.grid)) {
    throw new Error('The rows or columns changed elsewhere just now, so this edit was not made.');
  }
  return changeGrid(syntax, toGridChange(intent, syntax.grid));
}

/** The grid goes under the comments that are there. */
function* addGrid({ text, reading }: ReadText, pasted: string): Job<Revision> {
  if (!(reading instanceof GridSyntaxError && reading.blank)) {
    throw new Error('The document has been written to in the meantime, so no grid was added.');
  }
  const { grid, stop } = yield* readGridAsJob(pasted);
  const added = (text === '' || text.endsWith('\n') ? '' : '\n') + writeNewFile(grid, stop);
  const edits = [{ start: text.length, end: text.length, text: added }];
  return { edits, syntax: yield* readGridAsJob(text + added) };
}

function toGridChange(intent: Exclude<Intent, { kind: 'create' }>, grid: FlatGrid): GridChange {
  if (!('area' in intent)) return intent;
  const { area } = intent;
  const place = (block: FlatGrid): GridChange => ({
    kind: 'set',
    row: area.row,
    column: area.column,
    block,
  });
  const each = (change: (value: number) => number): GridChange =>
    place(mapArea(grid, area, change));

  switch (intent.kind) {
    case 'fill':
      return each(() => intent.value);
    case 'addItem':
      return each((value) => value + (value < 0 ? -1 : 1));
    case 'removeItem':
      return each((value) => value - Math.sign(value));
    case 'flipSign':
      return each((value) => 0 - value);
    case 'paste': {
      const block = readBlock(intent.text);
      // As in a spreadsheet, one pasted cell fills the whole selection.
      return block.values.length === 1 ? each(() => block.values[0]) : place(block);
    }
  }
}
