import type { FlatGrid } from '../engine/grid';
import { type Frame, frameOf, stretch } from './frame';
import { changes, moved, type Plan, type Splice } from './plan';
import { deleteRows, insertRows } from './rows';
import { commentsIn } from './scanner';
import type { Sheet } from './sheet';
import { type Field, render, spliceFields, type Strip, withoutComments } from './strip';
import { applyEdits, type Span, type TextEdit, textOf } from './text';

/** Carries out a plan on a grid's text. */
export class Rewriter {
  /** The plan's change of columns, in places of a strip, where a label comes first. */
  private readonly splice: Splice;

  constructor(
    private readonly sheet: Sheet,
    private readonly plan: Plan,
    /** Whether to write empty cells out as 0. */
    private readonly spellZeros: boolean,
  ) {
    this.splice = { ...plan.column, at: plan.column.at + sheet.labels };
  }

  edits(): TextEdit[] {
    const { sheet, plan } = this;
    const frameEdits = changes(plan.column) ? this.frameEdits(frameOf(sheet)) : [];
    const edits = [...frameEdits];
    for (let row = 0; row < sheet.source.grid.rows; row++) {
      const newRow = moved(row, plan.row);
      const edit = newRow === undefined ? undefined : this.rowEdit(row, newRow);
      if (edit) edits.push(edit);
    }
    if (plan.row.removed > 0) return edits.concat(deleteRows(sheet, plan.row));
    if (plan.row.added === 0) return edits;

    const redraw = ({ start, end }: Span) => {
      const within = frameEdits.filter((edit) => start <= edit.start && edit.end <= end);
      return applyEdits(sheet.text.slice(0, end), within).slice(start);
    };
    return edits.concat(insertRows(sheet, plan.row.at, this.newRows(), redraw));
  }

  private rowEdit(row: number, newRow: number): TextEdit | undefined {
    const { sheet, plan } = this;
    if (changes(plan.column) || this.spellZeros) {
      const strip = sheet.strip(row);
      return this.replace(strip, this.fill(this.reshape(strip), row, newRow));
    }
    // Only the stretch that changes is cut into fields, so one cell costs little in any grid.
    let from = 0;
    let to = sheet.width;
    const same = (place: number) =>
      this.valueIn(this.sheet.source.grid, row, place) ===
      this.valueIn(this.plan.grid, newRow, place);
    while (from < to && same(from)) from++;
    while (from < to && same(to - 1)) to--;
    if (from === to) return undefined;
    const strip = sheet.strip(row, from, to);
    return this.replace(strip, this.fill(strip.fields, row, newRow, from));
  }

  /** New rows are the row next to them, with other numbers. */
  private newRows(): string[] {
    const { sheet, plan } = this;
    const { at, added } = plan.row;
    const model = Math.max(at - 1, 0);
    const extent = sheet.extentOf(model);
    const strip = sheet.strip(model);
    const fields = this.reshape(strip);
    const head = sheet.text.slice(extent.start, strip.start);
    const tail = sheet.text.slice(strip.end, extent.end);
    return Array.from({ length: added }, (_, index) =>
      withoutComments(head + render(this.fill(fields, undefined, at + index)) + tail),
    );
  }

  private reshape({ fields }: Strip): Field[] {
    return changes(this.splice) ? spliceFields(fields, this.splice, this.sheet.spacing) : fields;
  }

  /** Writes a row's new values. One that stays the same keeps its spelling. */
  private fill(fields: Field[], row: number | undefined, newRow: number, from = 0): Field[] {
    const { at, removed, added } = this.splice;
    const undo = { at, removed: added, added: removed };
    return fields.map((field, index) => {
      const place = from + index;
      const oldPlace = moved(place, undo);
      const value = this.valueIn(this.plan.grid, newRow, place);
      const same =
        row !== undefined &&
        oldPlace !== undefined &&
        this.valueIn(this.sheet.source.grid, row, oldPlace) === value;
      const keep = same && !(this.spellZeros && field.text === '');
      const isName = place === 0 && this.sheet.source.found.named;
      return keep ? field : this.sheet.fill(field, isName ? `r${newRow}` : String(value), place);
    });
  }

  /** The value in a place of a row. A row's number follows its place; its name stays. */
  private valueIn({ columns, values }: FlatGrid, row: number, place: number): number {
    const { labels, source } = this.sheet;
    if (place >= labels) return values[row * columns + place - labels];
    return source.found.named ? 0 : row;
  }

  private frameEdits({ header, rules }: Frame): TextEdit[] {
    const { sheet, splice } = this;
    const firstRow = sheet.strip(0);
    const growth = render(this.reshape(firstRow)).length - render(firstRow.fields).length;
    const edits = rules.map((rule) => {
      if (rule.spacing) return this.replace(rule, spliceFields(rule.fields, splice, rule.spacing));
      const [stroke] = rule.fields;
      return this.replace(rule, [
        { ...stroke, text: stretch(stroke.text, stroke.text.length + growth) },
      ]);
    });
    if (header) edits.push(this.replace(header, this.rename(header)));
    return edits;
  }

  /** Numbers labels again, or gives each new column a letter that the header does not have. */
  private rename(header: Strip): Field[] {
    const { sheet, splice } = this;
    const names = unusedNames(new Set(header.fields.map((field) => field.text)));
    return this.reshape(header).map((field, place) => {
      if (sheet.source.shape.top > 0) {
        return place > 0 ? sheet.fill(field, String(place - 1), place) : field;
      }
      const isNew = place >= splice.at && place < splice.at + splice.added;
      return isNew ? sheet.fill(field, names.next().value, place) : field;
    });
  }

  /** Comments can stand between the cells of a list; those of deleted cells go to the row's end. */
  private replace({ start, end }: Span, fields: Field[]): TextEdit {
    const { text, lineBreak } = this.sheet;
    let fresh = render(fields);
    if (this.splice.removed > 0) {
      const comments = commentsIn(text, { start, end }).map((comment) => textOf(text, comment));
      if (comments.length > commentsIn(fresh, { start: 0, end: fresh.length }).length) {
        fresh = `${withoutComments(fresh)} ${comments.join(lineBreak)}${lineBreak}`;
      }
    }
    return { start, end, text: fresh };
  }
}

/** A, B, … Z, AA, AB, as a spreadsheet names columns. */
function* unusedNames(taken: Set<string>): Generator<string, never> {
  const nameOf = (index: number): string =>
    index < 0 ? '' : nameOf(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));
  for (let index = 0; ; index++) if (!taken.has(nameOf(index))) yield nameOf(index);
}
