import { env, ProgressLocation, window } from 'vscode';
import type { FlatGrid, Size } from '../../engine/grid';
import { anySeed, describeWish, invent } from '../../engine/invent';
import { DEFAULT_STOP, type StopRule } from '../../engine/outcome';
import { capacity } from '../../engine/rule';
import { readCount } from '../../export/range';
import { readGrid } from '../../format/read';
import { readSize } from '../../format/size';
import { writeNewFile } from '../../format/write';
import { carryOut } from '../document/intents';
import type { OpenGrid } from '../document/open-grid';
import { inSlices } from '../document/slices';
import { createGridFile } from '../workbench/new-files';
import { openBoard } from '../workbench/tabs';

interface Filling {
  label: string;
  detail: string;
  items: (room: number, middle: boolean) => number;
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

const EXERCISE = {
  label: 'A given number of steps',
  detail: 'Both signs, and a run that ends after exactly that many steps',
  items: undefined,
};
const TITLE = 'New Grid';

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
  const size = await ask('Rows and columns', '5 x 6', readSize);
  if (!size) return undefined;
  const filling = await window.showQuickPick([...FILLINGS, EXERCISE], { title: TITLE });
  if (!filling) return undefined;
  return filling.items ? fill(size, filling) : askForExercise(size);
}

async function askForExercise(size: Size): Promise<FlatGrid | undefined> {
  const read = (text: string): number | string =>
    readCount(text) ?? 'Give a whole number from 0 up.';
  const steps = await ask('How many steps its run takes', '3', read);
  if (steps === undefined) return undefined;
  const wish = { size, steps, stop: DEFAULT_STOP, seed: anySeed() };
  const grid = await window.withProgress(
    { location: ProgressLocation.Window, title: 'Looking for a grid' },
    () => inSlices(invent(wish)),
  );
  if (!grid) throw new Error(`Found no ${describeWish(wish)}. Try another size or fewer steps.`);
  return grid;
}

/** @param read Gives the answer, or else what is wrong with the text. */
async function ask<Answer extends object | number>(
  prompt: string,
  value: string,
  read: (text: string) => Answer | string,
): Promise<Answer | undefined> {
  const validateInput = (text: string): string | undefined => {
    const answer = read(text);
    return typeof answer === 'string' ? answer : undefined;
  };
  const text = await window.showInputBox({ title: TITLE, prompt, value, validateInput });
  return text === undefined ? undefined : (read(text) as Answer);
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
