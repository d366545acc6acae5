import { changes, moved } from '../change';
import type { Delimited, GridSyntax, Header, Rule } from '../syntax';
import { applyEdits, lineStart, type Span, type TextEdit, textOf } from '../text';
import { type Field, lengthOf, render, rewritten, type Strip, stripOf, widthOf } from './fields';
import { Rows, type Separator, type Task, widen } from './rows';

/** Edits a grid that has a row on each line. Its header and rules follow its columns. */
export class DelimitedEditor {
  readonly rows: Rows;

  constructor(
    private readonly syntax: GridSyntax,
    private readonly form: Delimited,
  ) {
    const { delimiter, borders } = form;
    const bar = borders ? textOf(syntax.text, syntax.rowSpan(0)).trimStart()[0] : ' |';
    const joint = delimiter === '|' ? bar : delimiter === ' ' ? '' : delimiter;
    const margin = Number(delimiter === ' ' || delimiter === '|');
    this.rows = new Rows(syntax, { joint, margin, borders });
  }

  change(task: Task): TextEdit[] {
    const { rows } = this;
    const ending = this.endingFor(task);
    const around = changes(task.column) ? this.reshapeAround(task, ending) : [];
    const edits = rows.rewrite(task).concat(around);
    for (let row = 0; ending !== undefined && row < this.syntax.grid.rows; row++) {
      const start = rows.strip(row, rows.width - 1).end;
      edits.push({ start, end: this.syntax.rowSpan(row).end, text: ending });
    }
    if (task.row.added === 0) return edits;
    const separator = this.separator(task.dropDividers ? [] : this.usualDividers(), around);
    return edits.concat(rows.insert(task.row.at, rows.newRows(task, ending), separator));
  }

  /** Right-aligns the columns: to one width, or to its own for each where commas part them. */
  align(): TextEdit[] {
    const { rows } = this;
    const { delimiter, borders } = this.form;
    const header = this.form.header && this.stripOf(this.form.header.names);
    const rules = this.form.rules();
    const isSpaced = delimiter === ' ' || delimiter === '|';
    const { fields } = rows.strip(0, 0, Math.min(rows.width, 2));
    const margin = isSpaced ? 1 : Math.min(rows.margin, header?.fields.at(1)?.lead ?? 1, 1);
    const trail = borders ? (fields.every((field) => field.trail > 1) ? 2 : 1) : 0;
    const joint = delimiter === '|' ? ` ${fields.at(1)?.joint.trim() ?? '|'}` : rows.spacing.joint;

    const widths = rows.widths();
    if (isSpaced) {
      widths.fill(
        widths.slice(rows.labels).reduce((a, b) => Math.max(a, b)),
        rows.labels,
      );
    }
    if (header) widen(widths, header.fields);
    // A table that was ruled generously stays so.
    const ruled = rules.find(({ junction }) => junction);
    if (ruled && borders) widen(widths, this.strokesOf(ruled).fields, margin + trail);

    const pad = (strip: Strip) =>
      strip.fields.map((field, place): Field => {
        const lead = (place > 0 || borders ? margin : 0) + widths[place] - lengthOf(field);
        return {
          ...field,
          joint: place === 0 ? '' : borders ? field.joint : joint,
          lead: delimiter === '\t' ? 0 : lead, // A tab finds its own column.
          trail,
        };
      });
    const edits = header ? [rewritten(header, pad(header))] : [];
    for (let row = 0; row < this.syntax.grid.rows; row++) {
      const strip = rows.strip(row);
      edits.push(rewritten(strip, pad(strip)));
    }
    const model = pad(rows.strip(0));
    return edits.concat(rules.map((rule) => this.redraw(rule, model)));
  }

  /** A single column keeps a delimiter after it, so that it still has its form when it grows. */
  private endingFor({ grid }: Task): string | undefined {
    const { rows, syntax } = this;
    const width = grid.columns + rows.labels;
    if (this.form.borders || (width === 1) === (rows.width === 1)) return undefined;
    const { joint } = rows.spacing;
    const ending = syntax.text.slice(rows.strip(0).end, syntax.rowSpan(0).end);
    if (width === 1) return ending === '' && joint !== '' ? joint : undefined;
    return joint !== '' && ending.replaceAll(' ', '') === this.form.delimiter ? '' : undefined;
  }

  private reshapeAround(task: Task, ending: string | undefined): TextEdit[] {
    const { rows, form, syntax } = this;
    const { fields } = rows.strip(0);
    const growth = render(rows.reshape(fields, task)).length - render(fields).length;
    const replace = (line: Span, strip: Strip, fresh: Field[], end = ending) =>
      end === undefined
        ? rewritten(strip, fresh)
        : { start: strip.start, end: line.end, text: render(fresh) + end };

    const [first, last] = [syntax.rowSpan(0), syntax.rowSpan(syntax.grid.rows - 1)];
    const isDropped = ({ start }: Span) =>
      task.dropDividers && first.end < start && start < last.start;
    const edits = form.rules().flatMap((rule) => {
      if (isDropped(rule)) return [];
      const strip = this.strokesOf(rule);
      if (rule.junction) {
        const fresh = rows.reshape(strip.fields, task, { joint: rule.junction, shift: 0 });
        return replace(rule, strip, fresh, ending && rule.junction);
      }
      const [stroke] = strip.fields;
      if (strip.fields.length > 1) return rewritten(strip, rows.reshape(strip.fields, task));
      return rewritten(strip, [stretch(stroke, stroke.text.length + growth)]);
    });
    if (!form.header) return edits;
    const strip = this.stripOf(form.header.names);
    return [...edits, replace(form.header, strip, this.rename(form.header, strip, task))];
  }

  /** Numbers the columns again, or gives each new one a letter that the header does not have. */
  private rename({ kind }: Header, { fields }: Strip, task: Task): Field[] {
    const { rows } = this;
    const { at, added } = task.column;
    const names = unusedNames(new Set(fields.map((field) => field.text)));
    return rows.reshape(fields, task).map((field, place) => {
      const column = place - rows.labels;
      if (kind === 'numbers' && column >= 0) return rows.fill(field, String(column), place);
      const isNew = moved(column, { at, removed: added, added: 0 }) === undefined;
      return kind === 'names' && isNew ? rows.fill(field, names.next().value, place) : field;
    });
  }

  /** The dividers that stand between every two rows. */
  private usualDividers(): Span[] {
    const { rows, syntax } = this;
    const height = syntax.grid.rows;
    if (height > 1) {
      const dividers = rows.dividersAfter(height - 2);
      return rows.dividersAfter(0).length === dividers.length ? dividers : [];
    }
    // A table with the same rule above and below its one row would have it between rows too.
    const [above, below] = this.form.rules().slice(-2) as (Rule | undefined)[];
    if (!this.form.borders || !above || !below || below.start < syntax.rowSpan(0).end) return [];
    const isSame = textOf(syntax.text, above) === textOf(syntax.text, below);
    return isSame ? [{ start: lineStart(syntax.text, below.start), end: below.end }] : [];
  }

  private separator(dividers: Span[], edits: TextEdit[]): Separator {
    const lines = dividers.map(({ start, end }) => {
      const within = edits.filter((edit) => start <= edit.start && edit.end <= end);
      return applyEdits(this.syntax.text.slice(0, end), within).slice(start);
    });
    return { comma: '', gap: ['', ...lines, ''].join(this.rows.lineBreak) };
  }

  /** Draws a rule to the measure of an aligned row. */
  private redraw(rule: Rule, row: Field[]): TextEdit {
    const strip = this.strokesOf(rule);
    const strokes = strip.fields.map((stroke, place, { length }) => {
      const width = widthOf(row[place]);
      if (rule.junction) {
        return stretch(stroke, width + Number(!this.form.borders && place < length - 1));
      }
      if (length === 1) {
        return stretch(stroke, render(row).length + (rule.start < strip.start ? 0 : 2));
      }
      const lead = Math.min(place, 1);
      return { ...stroke, lead, text: stroke.text[0].repeat(Math.max(width - lead, 2)) };
    });
    return rewritten(strip, strokes);
  }

  private stripOf(names: Span[]): Strip {
    return stripOf(this.syntax.text, names, this.form.borders);
  }

  private strokesOf({ strokes }: Rule): Strip {
    return stripOf(this.syntax.text, strokes, false);
  }
}

/** Makes a stroke another length, keeping its ends, which may be Markdown's colons. */
function stretch(stroke: Field, length: number): Field {
  const { text } = stroke;
  if (text.length === length) return stroke;
  const fill = /[^: ]/.exec(text)?.[0] ?? '-';
  return { ...stroke, text: text[0] + fill.repeat(Math.max(length - 2, 1)) + text.slice(-1) };
}

/** A, B, … Z, AA, AB, as a spreadsheet names columns. */
function* unusedNames(taken: Set<string>): Generator<string, never> {
  const nameOf = (index: number): string =>
    index < 0 ? '' : nameOf(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));
  for (let index = 0; ; index++) if (!taken.has(nameOf(index))) yield nameOf(index);
}
