import { frameOf, type Rule, stretch } from './frame';
import { DELIMITERS } from './line';
import { commentsIn, Token } from './scanner';
import type { Sheet } from './sheet';
import { type Field, lengthOf, render, type Strip } from './strip';
import { type TextEdit, textOf } from './text';

/** Right-aligns the columns, and leaves the form as it is. */
export function align(sheet: Sheet): TextEdit[] {
  const { header, rules } = frameOf(sheet);
  const style = styleOf(sheet, header);
  const widths = widthsOf(sheet, style, header, rules);
  const pad = (fields: Field[]) =>
    fields.map((field, place): Field => {
      const margin = place > 0 || sheet.boxed ? style.margin : 0;
      const lead = margin + Math.max(widths[place] - lengthOf(field), 0);
      const joint = place === 0 ? '' : sheet.boxed ? field.joint : style.joint;
      return { ...field, joint, lead, trail: style.trail };
    });
  const replace = ({ start, end }: Strip, fields: Field[]) => ({
    start,
    end,
    text: render(fields),
  });

  const indent = sheet.textBefore(0).replace(/[^\t]/g, ' ');
  const edits: TextEdit[] = [];
  for (let row = 0; row < sheet.source.grid.rows; row++) {
    const strip = sheet.strip(row);
    if (sheet.inLines) edits.push(replace(strip, pad(strip.fields)));
    else edits.push(...alignList(sheet, row, strip, render(pad(strip.fields)), indent));
  }
  if (header) edits.push(replace(header, pad(header.fields)));
  const firstRow = pad(sheet.strip(0).fields);
  for (const rule of rules) edits.push(replace(rule, redraw(sheet, rule, firstRow)));
  return edits;
}

interface Style {
  joint: string;
  margin: number;
  trail: number;
  /** One width for all columns, a width for each, or none: a tab finds its own column. */
  widths: 'shared' | 'own' | 'none';
}

function styleOf(sheet: Sheet, header: Strip | undefined): Style {
  const { delimiter } = sheet.source.found;
  const { fields } = sheet.strip(0, 0, Math.min(sheet.width, 2));
  const spaced: Style = { joint: '', margin: 1, trail: 0, widths: 'shared' };
  if (sheet.boxed) return { ...spaced, trail: fields.every(({ trail }) => trail > 1) ? 2 : 1 };
  if (!sheet.inLines) return { ...spaced, joint: fields.at(1)?.joint.includes(',') ? ',' : '' };
  const joint = DELIMITERS[delimiter].text;
  switch (delimiter) {
    case Token.Space:
      return spaced;
    case Token.Bar:
      return { ...spaced, joint: ` ${fields.at(1)?.joint.trim() ?? joint}` };
    case Token.Tab:
      return { joint, margin: 0, trail: 0, widths: 'none' };
    default: {
      const margin = Math.min(sheet.margin, header?.fields.at(1)?.lead ?? 1, 1);
      return { joint, margin, trail: 0, widths: 'own' };
    }
  }
}

function widthsOf(sheet: Sheet, style: Style, header: Strip | undefined, rules: Rule[]): number[] {
  const widths = new Array<number>(sheet.width).fill(0);
  if (style.widths === 'none') return widths;
  const widen = (fields: Field[], less = 0) =>
    fields.forEach(
      (field, place) => (widths[place] = Math.max(widths[place], lengthOf(field) - less)),
    );
  for (let row = 0; row < sheet.source.grid.rows; row++) widen(sheet.strip(row).fields);
  if (style.widths === 'shared') {
    widths.fill(
      widths.slice(sheet.labels).reduce((a, b) => Math.max(a, b)),
      sheet.labels,
    );
  }
  if (header) widen(header.fields);
  // A table that was ruled generously stays so.
  const rule = rules.find(({ spacing }) => spacing);
  if (rule && sheet.boxed) widen(rule.fields, style.margin + style.trail);
  return widths;
}

/** Draws a rule to the measure of an aligned row. */
function redraw(sheet: Sheet, { start, fields, spacing }: Rule, row: Field[]): Field[] {
  if (!spacing) {
    const hasCorners = sheet.lineAt(start).start < start;
    return [
      { ...fields[0], text: stretch(fields[0].text, render(row).length + (hasCorners ? 0 : 2)) },
    ];
  }
  const spaced = spacing === sheet.spacing;
  return fields.map((field, place) => {
    const { lead, trail } = row[place];
    const width = lead + lengthOf(row[place]) + trail;
    if (!spaced) {
      const beforeBar = sheet.boxed || place === row.length - 1 ? 0 : 1;
      return { ...field, text: stretch(field.text, width + beforeBar) };
    }
    const margin = place > 0 ? 1 : 0;
    return { ...field, lead: margin, text: field.text[0].repeat(width - margin) };
  });
}

/** Puts a list's row on one line of its own, under the first row. */
function alignList(
  sheet: Sheet,
  row: number,
  strip: Strip,
  cells: string,
  indent: string,
): TextEdit[] {
  const { text } = sheet;
  const extent = sheet.extentOf(row);
  const edits: TextEdit[] = [];
  if (commentsIn(text, extent).length === 0) {
    const opening = text.slice(extent.start, strip.start).trim();
    const closing = text.slice(strip.end, extent.end).trim().replace(/^,\s+/, ',');
    edits.push({ ...extent, text: opening + cells + closing });
  }
  if (row === 0) return edits;

  const between = { start: sheet.extentOf(row - 1).end, end: extent.start };
  const gap = textOf(text, between);
  const lastLine = Math.max(gap.lastIndexOf('\n'), gap.lastIndexOf('\r')) + 1;
  if (lastLine === 0) edits.push({ ...between, text: gap.trim() + sheet.lineBreak + indent });
  else if (gap.slice(lastLine).trim() === '') {
    edits.push({ ...between, text: gap.slice(0, lastLine) + indent });
  }
  return edits;
}
