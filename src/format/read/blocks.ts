import { EMPTY_ROW, SECOND_GRID } from '../error';
import type { Delimiter } from '../syntax';
import { lineStart, type Span, Spans, textOf } from '../text';
import type { Line, Page } from './lines';

/** Rows that follow one another, with nothing between them but blank lines, rules and comments. */
export interface Block {
  dividers: Spans;
  /** A line of bare delimiters just above or below the rows. */
  emptyRow?: Line;
  /** Where the first line that is none of these starts. */
  next: number;
}

/** Reads the rows on the line at `offset`, and returns where the next line starts. */
type LineReader = (offset: number) => number | undefined;

/** Reads rows for as long as they come, and refuses them if they are several grids. */
export function readRows(
  page: Page,
  from: number,
  readLine: LineReader,
  delimiter?: Delimiter,
): Block {
  const { text, cells } = page;
  const dividers = new Spans();
  const cuts: number[] = [];
  let emptyAbove: Line | undefined;
  // Since the last row:
  let emptyRow: Line | undefined;
  let rules = 0;
  let isCut = false;
  // Texts repeat their divider, and comparing beats scanning.
  let divider: { text: string; offset: number; line: Line } | undefined;

  let offset = from;
  while (offset < text.length) {
    const row = cells.rows;
    const known =
      divider && text.slice(offset, offset + divider.text.length) === divider.text && divider;
    const next = known ? undefined : readLine(offset);
    if (next !== undefined) {
      if (row === 0) emptyAbove = emptyRow;
      else if (rules > 1) throw secondGridAt(page, row);
      else if (emptyRow) throw page.error(EMPTY_ROW, emptyRow);
      else if (isCut) cuts.push(row);
      emptyRow = undefined;
      rules = 0;
      isCut = false;
      offset = next;
      continue;
    }
    const line = known ? known.line : page.lineAt(offset);
    if (line.kind === 'text' || line.kind === 'numbers') break;
    const shift = known ? offset - known.offset : 0;
    if (!line.hasComment) dividers.add(offset, line.end + shift);
    if (line.kind === 'empty' && line.delimiter === delimiter) emptyRow ??= line;
    else if (line.kind !== 'blank' || !line.hasComment) isCut = true;
    if (line.kind === 'rule') {
      page.rules.add(line.start + shift, line.end + shift);
      rules++;
    }
    if (!known && !line.hasComment && line.kind !== 'empty') {
      divider = { text: text.slice(offset, line.next), offset, line };
    }
    offset = line.next + shift;
  }
  const second = secondOfEqualBlocks(cuts, cells.rows) ?? secondNumberedBlock(page, cuts);
  if (second !== undefined) throw secondGridAt(page, second);
  return { dividers, emptyRow: emptyAbove ?? emptyRow, next: offset };
}

export function secondGridAt(page: Page, row: number): Error {
  const { start, end } = page.cells.rowSpans.at(row);
  return page.error(SECOND_GRID, { start: page.lineAt(start).start, end });
}

/** Blocks of one height, two rows or more, are several grids. */
function secondOfEqualBlocks(cuts: number[], rows: number): number | undefined {
  const [height] = cuts;
  const isEven = height > 1 && [...cuts, rows].every((cut, at) => cut === (at + 1) * height);
  return isEven ? height : undefined;
}

const BEFORE_A_NUMBER = /^[#/\s]{0,80}(\D{0,80})\d/;
const NAMES_A_ROW = /\b(rows?|lines?|r)\W*$/;
const NAMES_A_GRID = /\b(board|grid|step|frame|example|case|test)\W*$/;

/** So are blocks under `# board 1` and `# board 2`, but not rows under `# row 1` and `# row 2`. */
function secondNumberedBlock(page: Page, cuts: number[]): number | undefined {
  const { text, comments } = page;
  const { rows, rowSpans } = page.cells;
  if (rows < 2) return undefined;
  const wordsOf = (comment: Span) => {
    const words = BEFORE_A_NUMBER.exec(textOf(text, comment).toLowerCase())?.[1];
    const hasOwnLine = /^[\s"]*$/.test(text.slice(lineStart(text, comment.start), comment.start));
    return words !== undefined && hasOwnLine && !NAMES_A_ROW.test(words) ? words : undefined;
  };
  const titles = new Set(Array.from(comments.within(0, rowSpans.at(0).start), wordsOf));
  titles.delete(undefined);
  if (titles.size === 0) return undefined;

  // Dividers between all the rows set no block apart.
  const cutRows = new Set(cuts.length < rows - 1 ? cuts : []);
  const starts = new Set<number>();
  let namesGrids = false;
  for (const comment of comments.within(rowSpans.at(0).end, rowSpans.at(rows - 1).start)) {
    const words = wordsOf(comment);
    const row = rowSpans.countBefore(comment.start);
    if (words === undefined || !(titles.has(words) || cutRows.has(row))) continue;
    starts.add(row);
    namesGrids ||= NAMES_A_GRID.test(words);
  }
  // One row under each comment is a grid whose rows are numbered, unless the comments say otherwise.
  return namesGrids || starts.size < rows - 1 ? [...starts].at(0) : undefined;
}
