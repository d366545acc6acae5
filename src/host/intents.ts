import { type FlatGrid, mapArea } from '../engine/grid';
import type { GridChange } from '../format/change';
import { readBlock } from '../format/read';
import type { Intent } from '../protocol';

export function changeFor(intent: Intent, grid: FlatGrid): GridChange {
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
