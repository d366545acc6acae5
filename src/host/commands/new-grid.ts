import { env, ProgressLocation, type TextEditor, window } from 'vscode';
import type { FlatGrid, Size } from '../../engine/grid';
import { anySeed, describeGridSpec, generateGrid } from '../../engine/generate';
import { DEFAULT_STOP, type StopRule } from '../../engine/outcome';
import { capacity } from '../../engine/rule';
import { readCount } from '../../export/range';
import { readGrid } from '../../format/read';
import { readSize } from '../../format/size';
import { writeNewFile } from '../../format/write';
import { reviseText } from '../document/intents';
import type { OpenGrid } from '../document/open-grid';
import { inSlices } from '../document/time-slices';
import { createGridFile } from '../workbench/new-files';
import { Questions } from '../workbench/questions';
import { openBoard } from '../workbench/tabs';

/** A way to fill a new grid. */
interface Filling {
  label: string;
  detail: string;
  /** How many items a cell gets, given its capacity and whether it is the middle cell. */
  items: (cellCapacity: number, middle: boolean) => number;
}

const FILLINGS: Filling[] = [
  { label: 'Empty', detail: 'All zeros', items: () => 0 },
  {
    label: 'Random',
    detail: 'Both signs, with a few cells overflowing',
    items: (cellCapacity, middle) =>
      middle || Math.random() < 0.08 ? cellCapacity : Math.floor(Math.random() * cellCapacity),
  },
  {
    label: 'Nearly full',
    detail: 'Every cell one item short, and one overflowing in the middle',
    items: (cellCapacity, middle) => (middle ? cellCapacity : cellCapacity - 1),
  },
];

const EXERCISE = {
  label: 'A given number of steps',
  detail: 'Both signs, and a run that ends after exactly that many steps',
  items: undefined,
};

export function newGrid(): Promise<void> {
  return withNewGrid(openAsFile);
}

export function fillEmptyGrid({ edits, text }: OpenGrid): Promise<void> {
  return withNewGrid((grid) =>
    edits.edit(() => reviseText({ kind: 'create', text: writeNewFile(grid) }, text.current)),
  );
}

/** From the editor's selections or, since extensions cannot read a terminal's, from the clipboard. */
export async function newGridFromSelection(): Promise<void> {
  const editor = window.activeTextEditor;
  const selected = editor ? selectedText(editor) : '';
  const text = selected.trim() === '' ? await env.clipboard.readText() : selected;
  if (text.trim() === '') throw new Error('Select a grid in an editor, or copy one, first.');
  const { grid, stop } = readGrid(text);
  await openAsFile(grid, stop);
}

/** Each selection starts a line, in the order of the text, as when several are copied. */
function selectedText({ document, selections }: TextEditor): string {
  return selections
    .filter((selection) => !selection.isEmpty)
    .sort((a, b) => a.start.compareTo(b.start))
    .map((selection) => document.getText(selection).replace(/\r?\n$/, ''))
    .join('\n');
}

async function openAsFile(grid: FlatGrid, stop?: StopRule): Promise<void> {
  const file = await createGridFile(`grid-${grid.rows}x${grid.columns}`, writeNewFile(grid, stop));
  if (file) await openBoard(file);
}

/** Asks for a grid and uses it. The last question keeps the keyboard until that is done. */
async function withNewGrid(use: (grid: FlatGrid) => Promise<void>): Promise<void> {
  const questions = new Questions('New Grid');
  try {
    const grid = await askForGrid(questions);
    if (grid) await use(grid);
  } finally {
    questions.dispose();
  }
}

async function askForGrid(questions: Questions): Promise<FlatGrid | undefined> {
  const size = await questions.ask('Rows and columns', '5 x 6', readSize);
  if (!size) return undefined;
  const filling = await questions.pick([...FILLINGS, EXERCISE]);
  if (!filling) return undefined;
  return filling.items ? fill(size, filling) : askForExercise(questions, size);
}

async function askForExercise(questions: Questions, size: Size): Promise<FlatGrid | undefined> {
  const read = (text: string): number | string =>
    readCount(text) ?? 'Give a whole number from 0 up.';
  const steps = await questions.ask('How many steps its run takes', '3', read);
  if (steps === undefined) return undefined;
  const spec = { size, steps, stop: DEFAULT_STOP, seed: anySeed() };
  const grid = await window.withProgress(
    { location: ProgressLocation.Window, title: 'Looking for a grid' },
    () => inSlices(generateGrid(spec)),
  );
  if (!grid) {
    throw new Error(`Found no ${describeGridSpec(spec)}. Try another size or fewer steps.`);
  }
  return grid;
}

/** Overflowing cells are all positive, as the assignment has them share a sign. */
function fill(size: Size, filling: Filling): FlatGrid {
  const { rows, columns } = size;
  const values = new Int8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const cellCapacity = capacity(size, row, column);
      const isMiddle = row === Math.floor(rows / 2) && column === Math.floor(columns / 2);
      const items = filling.items(cellCapacity, isMiddle);
      values[row * columns + column] = items < cellCapacity && Math.random() < 0.5 ? -items : items;
    }
  }
  return { rows, columns, values };
}
