import { moved } from '../change';
import { numberIn } from '../number';
import type { Bracketed, GridSyntax } from '../syntax';
import { lineStart, type TextEdit, textOf } from '../text';
import { lengthOf, render, withoutComments } from './fields';
import { Rows, type Separator, type Task } from './rows';

/** Edits a grid that has each row in brackets. */
export class BracketedEditor {
  readonly rows: Rows;

  constructor(
    private readonly syntax: GridSyntax,
    private readonly form: Bracketed,
  ) {
    this.rows = new Rows(syntax, { joint: ',', margin: 1, borders: false });
  }

  change(task: Task): TextEdit[] {
    const { rows, syntax } = this;
    const { captions } = this.form;
    const first = captions.length > 0 && numberIn(syntax.text, captions[0]);
    const numbered = (text: string, row: number) =>
      first === false ? text : text.replace(/\d+/, String(first + row));

    const renumbered = captions.flatMap((caption, row) => {
      const newRow = moved(row, task.row) ?? row;
      return newRow === row
        ? []
        : { ...caption, text: numbered(textOf(syntax.text, caption), newRow) };
    });
    const edits = rows.rewrite(task).concat(renumbered);
    const { at, added } = task.row;
    if (added === 0) return edits;
    const fresh = rows.newRows(task).map((text, index) => numbered(text, at + index));
    return edits.concat(rows.insert(at, fresh, this.separator()));
  }

  /** Puts each row on one line of its own under the first, with the columns right-aligned. */
  align(): TextEdit[] {
    const { rows, syntax } = this;
    const { text } = syntax;
    const width = rows.widths().reduce((a, b) => Math.max(a, b));
    const joint = rows.strip(0, 0, Math.min(rows.width, 2)).fields.at(1)?.joint.includes(',')
      ? ','
      : '';
    const indent = this.textBefore(0).replace(/[^\t]/g, ' ');
    const edits: TextEdit[] = [];
    for (let row = 0; row < syntax.grid.rows; row++) {
      const span = syntax.rowSpan(row);
      if (rows.commentsIn(span).length === 0) {
        const strip = rows.strip(row);
        const cells = strip.fields.map((field, place) => ({
          ...field,
          joint: place > 0 ? joint : '',
          lead: Math.min(place, 1) + width - lengthOf(field),
        }));
        const opening = text.slice(span.start, strip.start).trim();
        const closing = text.slice(strip.end, span.end).trim().replace(/^,\s+/, ',');
        edits.push({ ...span, text: opening + render(cells) + closing });
      }
      if (row === 0) continue;

      const between = { start: syntax.rowSpan(row - 1).end, end: span.start };
      const gap = textOf(text, between);
      const lastLine = Math.max(gap.lastIndexOf('\n'), gap.lastIndexOf('\r')) + 1;
      if (lastLine === 0) edits.push({ ...between, text: gap.trim() + rows.lineBreak + indent });
      else if (gap.slice(lastLine).trim() === '') {
        edits.push({ ...between, text: gap.slice(0, lastLine) + indent });
      }
    }
    return edits;
  }

  private separator(): Separator {
    const { syntax } = this;
    const { lineBreak } = this.rows;
    if (syntax.grid.rows === 1) {
      const hasOwnLine = this.textBefore(0).trim() === '';
      const comma = this.form.nested || !hasOwnLine ? ',' : '';
      return { comma, gap: hasOwnLine ? lineBreak + this.textBefore(0) : ' ' };
    }
    const between = withoutComments(
      syntax.text.slice(syntax.rowSpan(0).end, syntax.rowSpan(1).start),
    );
    const gap = /[\r\n]/.test(between) ? lineBreak + this.textBefore(1) : between;
    return { comma: between.includes(',') ? ',' : '', gap: gap.replace(',', '') };
  }

  /** What precedes a row on its line. */
  private textBefore(row: number): string {
    const { start } = this.syntax.rowSpan(row);
    return this.syntax.text.slice(lineStart(this.syntax.text, start), start);
  }
}
