// What the delimited and the bracketed reader share: the loop over lines, and the checks that the
// rows make exactly one rectangle.
import type { Area } from '../../engine/grid';
import type { Job } from '../../engine/job';
import { counted } from '../../engine/humanize';
import { quote, SECOND_GRID } from '../error';
import { startsWithZero } from '../number';
import type { Bracketed, Delimited, Delimiter } from '../form';
import { lineEnd, lineStart, textOf } from '../text';
import type { Line, Source } from './source';

export const EMPTY_ROW = 'This empty row could be a row of zeros or a gap. Fill it in or remove it';

/** The delimiter of rows such as `2,0`, or `lists` for `[2, 0]`, or `nested` for `[[2, 0]]`. */
export type RowSyntax = Delimiter | 'lists' | 'nested';

/** Rows that have been read, before the text below them has been looked at. */
export interface FoundRows {
  rowSyntax: RowSyntax;
  /** Where the text after them starts. */
  next: number;
  /**
   * Separates the grid from its labels. It needs the text below the rows, so it is called later.
   */
  describe(): { form: Delimited | Bracketed; area: Area; hasEmptyCells?: boolean };
}

/**
 * Reads rows for as long as nothing but blank lines, rules and comments separates them, and refuses
 * them if they are several grids. `readLine` adds a line's rows and says where the next starts.
 * The result has any line of bare delimiters just above or below the rows.
 */
export function* readRows(
  source: Source,
  offset: number,
  readLine: (offset: number) => number | undefined,
  delimiter?: Delimiter,
): Job<{ next: number; emptyRow?: Line }> {
  const { text, cells } = source;
  // The rows that have a blank line or a rule just above them.
  const cuts: number[] = [];
  let emptyAbove: Line | undefined;
  // Since the last row:
  let emptyRow: Line | undefined;
  let rules = 0;
  let isCut = false;
  // A table repeats the same rule, and comparing text is faster than scanning it again.
  let rule: { text: string; indent: number; length: number } | undefined;

  while (offset < text.length) {
    if (source.isPauseDue(offset)) yield;
    if (rule && rules === 0 && text.slice(offset, offset + rule.text.length) === rule.text) {
      source.rules.add(offset + rule.indent, offset + rule.length);
      offset += rule.text.length;
      rules++;
      continue;
    }
    const row = cells.rows;
    const first = text[offset];
    const next = first === '#' || first === '\n' ? undefined : readLine(offset);
    if (next !== undefined) {
      if (row === 0) emptyAbove = emptyRow;
      else if (rules > 1) throw secondGridError(source, row);
      else if (emptyRow) throw source.error(EMPTY_ROW, emptyRow);
      else if (isCut || rules > 0) cuts.push(row);
      emptyRow = undefined;
      rules = 0;
      isCut = false;
      offset = next;
      continue;
    }
    const line = source.lineAt(offset);
    const { kind, start, end } = line;
    if (kind === 'text' || kind === 'numbers') break;
    if (kind === 'rule') {
      rule = { text: text.slice(offset, line.next), indent: start - offset, length: end - offset };
      rules++;
    } else if (kind === 'empty' && line.delimiter === delimiter) emptyRow ??= line;
    else isCut ||= kind === 'empty' || (text[start] !== '#' && start === lineEnd(text, start));
    offset = line.next;
  }

  // Equal blocks of two rows or more, as in `1 2⏎3 4⏎⏎5 6⏎7 8`, are several grids.
  const [height] = cuts;
  const isEven = height > 1 && [...cuts, cells.rows].every((cut, at) => cut === (at + 1) * height);
  const second = isEven ? height : findSecondNumberedBlock(source, cuts);
  if (second !== undefined) throw secondGridError(source, second);
  return { next: offset, emptyRow: emptyAbove ?? emptyRow };
}

export function secondGridError(source: Source, row: number): Error {
  const { start, end } = source.cells.rowSpans.at(row);
  return source.error(SECOND_GRID, { start: source.lineAt(start).start, end });
}

/** A numbered comment, such as `# board 2`. A row's number or a size does not count. */
const NUMBERED = /^[#/\s]{0,80}(?!\D*\b(?:rows?|lines?|r)\W*\d)(\D{0,80})(\d+)(?![x×\d])/i;
const NAMES_A_GRID = /\b(board|grid|step|frame|example|case|test)\W*$/;

/** Blocks under `# board 1` and `# board 2` are grids, unlike rows under `# row 1` and `# row 2`. */
function findSecondNumberedBlock(
  { text, comments, cells }: Source,
  cuts: number[],
): number | undefined {
  const { rows, rowSpans } = cells;
  if (rows < 2) return undefined;
  const headingsIn = (from: number, to: number) =>
    comments.within(from, to).flatMap((comment) => {
      const match = NUMBERED.exec(textOf(text, comment));
      if (!match) return [];
      const before = text.slice(lineStart(text, comment.start), comment.start);
      if (before.trim() !== '') return [];
      const row = rowSpans.countBefore(comment.start);
      return { words: match[1].toLowerCase(), number: match[2], row };
    });
  const titles = new Map(headingsIn(0, rowSpans.at(0).start).map((top) => [top.words, top.number]));
  if (titles.size === 0) return undefined;

  // A table with a rule between every two rows has no blocks.
  const cutRows = new Set(cuts.length < rows - 1 ? cuts : []);
  const headings = headingsIn(rowSpans.at(0).end, rowSpans.at(rows - 1).start).filter(
    ({ words, number, row }) => cutRows.has(row) || (titles.get(words) ?? number) !== number,
  );
  // Single rows under `# part 1` and `# part 2` make one grid, but under `# board 1` and
  // `# board 2` they are two.
  const areBlocks =
    new Set(headings.map(({ row }) => row)).size < rows - 1 ||
    headings.some(({ words }) => NAMES_A_GRID.test(words));
  return areBlocks ? headings.at(0)?.row : undefined;
}

/** Rows must be equally long, except for delimiters past the last column: `2,0,,` above `0,3`. */
export function refuseRaggedRows(source: Source, { row: top, column, columns }: Area): void {
  const { cells } = source;
  let row = top;
  while (row < cells.rows && cells.widthOf(row) >= column + columns) row++;
  if (row === cells.rows) return;

  // The width that most rows have is the intended one, even if the first row has another.
  const tally = new Map<number, number>();
  for (row = top; row < cells.rows; row++) {
    tally.set(cells.widthOf(row), (tally.get(cells.widthOf(row)) ?? 0) + 1);
  }
  const [usual] = [...tally].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  for (row = top; cells.widthOf(row) === usual;) row++;
  const width = cells.widthOf(row);
  const fault = `${counted(Math.abs(usual - width), 'cell')} ${width < usual ? 'short' : 'too long'}`;
  const cause = `This row is ${fault}: it has ${width}, where other rows have ${usual}`;
  throw source.error(cause, cells.firstOf(row) + Math.min(width - 1, usual));
}

/** In a single column, `031` is more likely a row of three cells with no gaps than the number 31. */
export function refuseJoinedDigits(source: Source, area: Area): void {
  const { text, cells } = source;
  if (!cells.hasLeadingZero) return;
  for (let row = area.row; row < area.row + area.rows; row++) {
    const { inner } = source.cellAt(cells.firstOf(row) + area.column);
    if (!startsWithZero(text, inner)) continue;
    const cause = `${quote(text, inner)} could be one number or several cells. Put spaces between cells, or remove the zero`;
    throw source.error(cause, inner);
  }
}
