import { Blocks } from './blocks';
import { GridSyntaxError, whyNot } from './error';
import { goesOnWithNames, readNamedRow, startsNames } from './labels';
import { type Delimiter, DELIMITERS, type Layout, type Line, readRow, surveyLine } from './line';
import { findList, readFlatLists, readNestedList } from './list';
import { isMistypedRow, isShortRuleUnder, mistypedRowError, noGridError } from './prose';
import { Scanner, Token } from './scanner';
import { Table } from './table';
import { lineEnd, type Span, textOf } from './text';

/** The rows in a text, and what lies around them. */
export interface Found {
  table: Table;
  layout: Layout;
  delimiter: Delimiter;
  /** Whether each row starts with a name. */
  named: boolean;
  /** From the first row to the last, with their brackets. */
  body: Span;
  /** The nearest lines of text. */
  above?: Line;
  below?: Line;
  /** The line of text before `above`. */
  furtherAbove?: Line;
  /** A line of bare delimiters next to the rows. */
  emptyRow?: Line;
}

const SECOND_GRID = 'A second grid starts here. Keep one grid in a file';
export const EMPTY_ROW = 'This empty row could be a row of zeros or a gap. Fill it in or remove it';

export function findRows(text: string): Found {
  const first = new RowFinder(text, false);
  const found = first.find() ?? (text.includes('[') ? new RowFinder(text, true).find() : undefined);
  if (found) return found;
  if (!first.sawText) {
    const cause = text.trim() ? 'There is no grid outside the comments' : 'There is no grid';
    throw new GridSyntaxError(cause, text, { start: 0, end: 0 }, true);
  }
  throw noGridError(text);
}

/** Walks the lines once, keeping rows and noting what comes between them. */
class RowFinder {
  sawText = false;
  private readonly scanner: Scanner;
  private readonly table: Table;
  private found?: Found;
  /** Since the last row: the nearest text and empty row, and how many rules and other breaks. */
  private prose?: Line;
  private emptyRow?: Line;
  private rules = 0;
  private cut = false;
  private earlierProse?: Line;
  /** The latest rule, with its line end. Tables repeat theirs, and comparing beats scanning. */
  private rule = '';
  private readonly blocks = new Blocks();

  constructor(
    private readonly text: string,
    private readonly lastResort: boolean,
  ) {
    this.scanner = new Scanner(text);
    this.table = new Table(text);
  }

  find(): Found | undefined {
    for (let offset = 0; offset < this.text.length;) offset = this.readLine(offset);
    const { found, table } = this;
    if (!found) return undefined;
    const secondBlock = this.blocks.secondOfEquals(table.rows);
    if (secondBlock !== undefined) throw this.errorAt(SECOND_GRID, secondBlock);
    return { ...found, below: this.prose, emptyRow: found.emptyRow ?? this.emptyRow };
  }

  /** Reads from `offset` to the end of a line or list, and returns where to go on. */
  private readLine(offset: number): number {
    const { text, scanner, found, rule } = this;
    if (rule && text.slice(offset, offset + rule.length) === rule) return this.passRule(offset);
    if (found && this.readLikeTheLast(found, offset)) return scanner.end;
    const line = surveyLine(scanner, offset);
    this.sawText ||= line.kind !== 'blank' && /\S/.test(text.slice(line.start, line.end));
    switch (line.kind) {
      case 'blank':
        this.cut ||= line.start === lineEnd(text, line.start);
        break;
      case 'rule':
        this.rule = text.slice(offset, line.next);
        return this.passRule(offset);
      case 'empty':
        if (found && line.delimiter !== found.delimiter) this.cut = true;
        else if (!found || !this.prose) this.emptyRow ??= line;
        break;
      case 'numbers':
        this.readNumbers(line, offset);
        break;
      case 'text':
        if (this.readNamed(line, offset)) break;
        return (line.hasBrackets ? this.readList(line) : undefined) ?? this.passOver(line);
    }
    return line.next;
  }

  private passRule(offset: number): number {
    this.cut = true;
    this.rules++;
    return offset + this.rule.length;
  }

  /** Most lines are just one more row, and need no survey. */
  private readLikeTheLast({ layout, delimiter, named }: Found, offset: number): boolean {
    const { scanner, table } = this;
    const { rows } = table;
    let span: Span | undefined;
    if (layout === 'lists' && !this.lastResort) {
      span = readFlatLists(scanner, offset, table, false);
    } else if (layout === 'lines' && !named && readRow(scanner, offset, delimiter, table)) {
      span = { start: offset, end: scanner.start };
    } else if (named && !this.prose && readNamedRow(scanner, offset, delimiter, table)) {
      if (table.widthOf(rows) === table.widthOf(rows - 1)) {
        span = { start: offset, end: scanner.start };
      } else table.truncate(rows);
    }
    if (span) this.accept(layout, delimiter, span, rows);
    return span !== undefined;
  }

  /** Reads the first row, which sets the delimiter, or one that does not follow it. */
  private readNumbers(line: Line, offset: number): void {
    const { text, scanner, table, found } = this;
    if (found && (found.layout !== 'lines' || found.named)) {
      throw this.errorAt(SECOND_GRID, line.start);
    }
    const delimiter = found?.delimiter ?? line.delimiter;
    const isWhite = (kind: Delimiter) => kind === Token.Space || kind === Token.Tab;
    const used = isWhite(delimiter) && isWhite(line.delimiter) ? line.delimiter : delimiter;
    if (!readRow(scanner, offset, used, table)) {
      if (this.prose && found) throw this.interruption(found, this.prose, line.start);
      const { name } = DELIMITERS[delimiter];
      throw new GridSyntaxError(`The cells are separated by ${name}, but not here`, text, scanner);
    }
    this.accept('lines', delimiter, { start: offset, end: scanner.start }, table.rows - 1);
  }

  /** Rows may have names only if a header has left the corner above them empty. */
  private readNamed(line: Line, offset: number): boolean {
    const { text, scanner, table, found } = this;
    if (
      !(found ? !this.prose && goesOnWithNames(found, line) : startsNames(text, this.prose, line))
    ) {
      return false;
    }
    if (!readNamedRow(scanner, line.start, line.delimiter, table)) {
      throw new GridSyntaxError(whyNot('number', text, scanner), text, scanner);
    }
    this.accept(
      'lines',
      line.delimiter,
      { start: offset, end: scanner.start },
      table.rows - 1,
    ).named = true;
    return true;
  }

  private readList(line: Line): number | undefined {
    const { scanner, table, lastResort } = this;
    const { rows } = table;

    const list = findList(scanner, line, lastResort);
    if (!list) return undefined;
    if (list.nested && this.found) throw this.errorAt(SECOND_GRID, list.offset);
    const span = list.nested
      ? readNestedList(scanner, list.offset, table)
      : readFlatLists(scanner, list.offset, table, lastResort && list.offset > line.start);
    if (!span) return undefined;
    if (lastResort && this.found) throw this.errorAt(SECOND_GRID, list.offset);
    this.accept(list.nested ? 'nested' : 'lists', Token.Comma, span, rows);
    return list.nested || lastResort ? span.end : scanner.end;
  }

  private passOver(line: Line): number {
    if (this.found) {
      this.prose ??= line;
    } else if (!isShortRuleUnder(this.text, this.prose, line)) {
      this.earlierProse = this.prose;
      this.prose = line;
      this.emptyRow = undefined;
    }
    return line.next;
  }

  /** Takes the rows from `row` on into the grid, unless something has parted them from it. */
  private accept(layout: Layout, delimiter: Delimiter, span: Span, row: number): Found {
    const { text, table, prose, emptyRow } = this;
    if (!this.found) {
      this.found = { table, layout, delimiter, named: false, body: span, above: prose };
      this.found.furtherAbove = this.earlierProse;
      if (layout === 'lines' && emptyRow?.delimiter === delimiter) this.found.emptyRow = emptyRow;
    } else {
      if (prose) throw this.interruption(this.found, prose, span.start);
      if (layout !== this.found.layout || this.rules > 1) {
        throw this.errorAt(SECOND_GRID, span.start);
      }
      if (emptyRow && layout === 'lines') throw new GridSyntaxError(EMPTY_ROW, text, emptyRow);
      if (this.cut) this.blocks.startAt(row, span.start);
      this.found.body.end = span.end;
    }
    this.prose = this.emptyRow = undefined;
    this.rules = 0;
    this.cut = false;
    return this.found;
  }

  /** Text between rows is a mistyped row, or else the end of one grid before another. */
  private interruption(found: Found, prose: Line, nextRow: number): GridSyntaxError {
    const { table, layout, delimiter, above } = found;
    const rows = { columns: table.widthOf(0), layout, delimiter, hasEmptyCells: true };
    const repeatsHeader = above && textOf(this.text, above) === textOf(this.text, prose);
    return !repeatsHeader && isMistypedRow(this.text, prose, 'below', rows)
      ? mistypedRowError(this.text, prose)
      : this.errorAt(SECOND_GRID, nextRow);
  }

  private errorAt(cause: string, start: number): GridSyntaxError {
    return new GridSyntaxError(cause, this.text, surveyLine(this.scanner, start));
  }
}
