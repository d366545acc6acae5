// Draws a solution's frames beside the right ones, as text for a terminal.
import type { Comparison } from '../check';
import type { Grid } from '../engine/grid';
import { styled } from './output';

const GAP = '    ';
const STEPS_SHOWN = 3;

/** A column of text, whose lines all take up `width` characters. */
interface Block {
  width: number;
  lines: string[];
}

/** The starting grid, then the right frames beside the solution's, for the steps up to `step`. */
export function sideBySide({ grid, rightFrames, frames }: Comparison, step: number): string[] {
  const first = Math.max(1, step - STEPS_SHOWN + 1);
  const shown = [grid, ...rightFrames.slice(first - 1, step), ...frames.slice(first - 1, step)];
  const digits = shown
    .flat(2)
    .reduce((most: number, value) => Math.max(most, String(value ?? '').length), 1);
  const block = (frame: Grid | null | undefined, right?: Grid): Block => {
    if (!frame) return text(frame === null ? 'not a grid' : 'no grid');
    const cell = (value: number, row: number, column: number) => {
      const number = String(value).padStart(digits);
      return right && right.at(row)?.[column] !== value
        ? styled('red', `${number}*`)
        : `${number} `;
    };
    const lines = frame.map((values, row) =>
      values.map((value, column) => cell(value, row, column)).join(' '),
    );
    return { width: grid[0].length * (digits + 2) - 1, lines };
  };

  const rows = [[text('Start'), block(grid)]];
  if (step > 0) rows.push([text(''), text('Right'), text('Solution')]);
  for (let index = first - 1; index < step; index++) {
    const right = rightFrames.at(index);
    rows.push([text(`Step ${index + 1}`), block(right), block(frames.at(index), right)]);
  }
  const lines = table(rows);
  const hasMark = lines.some((line) => line.includes('*'));
  return hasMark ? [...lines, '* marks a cell that differs from the right grid.', ''] : lines;
}

function text(line: string): Block {
  return { width: line.length, lines: [line] };
}

function table(rows: Block[][]): string[] {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row.at(column)?.width ?? 0));
  return rows.flatMap((row) => {
    const height = Math.max(...row.map(({ lines }) => lines.length));
    const line = (index: number) =>
      row
        .map(({ width, lines }, column) =>
          index < lines.length
            ? lines[index] + ' '.repeat(widthOf(column) - width)
            : ' '.repeat(widthOf(column)),
        )
        .join(GAP)
        .trimEnd();
    const lines = Array.from({ length: height }, (_, index) => line(index));
    // A blank line follows each row of grids, but not the headings, which are one line high.
    if (height > 1) lines.push('');
    return lines;
  });
}
