import { env, window } from 'vscode';
import { type FlatGrid, MAX_CELLS, type Size } from '../../engine/grid';
import type { StopRule } from '../../engine/outcome';
import { capacity } from '../../engine/rule';
import { grouped } from '../../engine/words';
import { readGrid } from '../../format/read';
import { writeNewFile } from '../../format/write';
import { carryOut } from '../document/intents';
import type { OpenGrid } from '../document/open-grid';
import { createGridFile } from '../workbench/new-files';
import { openBoard } from '../workbench/tabs';

interface Filling {
  label: string;
  detail: string;
  items(room: number, middle: boolean): number;
}

const FILLINGS: Filling[] = [
  { label: 'Empty', detail: 'All zeros', items: () => 0 },
  {
    label: 'Random',
    detail: 'Both signs, with a few cells overflowing',
    items: (room, middle) =>
      middle || Math.random() < 0.08 ? room : Math.floor(Math.random() * room),
  },
  {
    label: 'Nearly full',
    detail: 'Every cell one item short, and one overflowing in the middle',
    items: (room, middle) => (middle ? room : room - 1),
  },
];

export async function newGrid(): Promise<void> {
  const grid = await askForGrid();
  if (grid) await openAsFile(grid);
}

export async function fillEmptyGrid({ edits, text }: OpenGrid): Promise<void> {
  const grid = await askForGrid();
  if (!grid) return;
  await edits.edit(() => carryOut({ kind: 'create', text: writeNewFile(grid) }, text.current));
}

/** From the editor's selection or, since extensions cannot read a terminal's, from the clipboard. */
export async function newGridFromSelection(): Promise<void> {
  const editor = window.activeTextEditor;
  const selected = editor?.document.getText(editor.selection) ?? '';
  const text = selected.trim() === '' ? await env.clipboard.readText() : selected;
  if (text.trim() === '') throw new Error('Select a grid in an editor, or copy one, first.');
  const { grid, stop } = readGrid(text);
  await openAsFile(grid, stop);
}

async function openAsFile(grid: FlatGrid, stop?: StopRule): Promise<void> {
  const file = await createGridFile(`grid-${grid.rows}x${grid.columns}`, writeNewFile(grid, stop));
  if (file) await openBoard(file);
}

async function askForGrid(): Promise<FlatGrid | undefined> {
  const answer = await window.showInputBox({
    title: 'New Grid',
    prompt: 'Rows and columns',
    value: '5 x 6',
    validateInput: (text) => {
      const size = parseSize(text);
      if (!size) return 'Give two numbers from 1 up, such as 5 x 6.';
      return size.rows * size.columns > MAX_CELLS
        ? `A grid has at most ${grouped(MAX_CELLS)} cells.`
        : undefined;
    },
  });
  const size = parseSize(answer ?? '');
  const filling = size && (await window.showQuickPick(FILLINGS, { title: 'New Grid' }));
  return filling && fill(size, filling);
}

function parseSize(text: string): Size | undefined {
  const match = /^\s*([1-9]\d*)(?:\s*(?:[x×*,\s]|by)\s*([1-9]\d*))?\s*$/i.exec(text);
  return match ? { rows: Number(match[1]), columns: Number(match.at(2) ?? match[1]) } : undefined;
}

/** Overflowing cells are all positive, as the assignment has them share a sign. */
function fill(size: Size, filling: Filling): FlatGrid {
  const { rows, columns } = size;
  const values = new Int8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const room = capacity(size, row, column);
      const items = filling.items(room, row === rows >> 1 && column === columns >> 1);
      values[row * columns + column] = items < room && Math.random() < 0.5 ? -items : items;
    }
  }
  return { rows, columns, values };
}
