import type { Splice } from '../change';
import type { Span, TextEdit } from '../text';

/**
 * One column's share of a row, header or rule:
 *
 *     , ··np.int64(-2)··
 *     │ │ │        │ │└ trail (only between the bars of a table)
 *     │ │ │        │ └ close
 *     │ │ └ open   └ text
 *     │ └ lead
 *     └ joint: whatever else follows the previous field
 */
export interface Field {
  joint: string;
  lead: number;
  open: string;
  text: string;
  close: string;
  trail: number;
  /** What the lead and trail are made of. */
  space: string;
}

/** The fields of one line, and the text that they cover. */
export interface Strip extends Span {
  fields: Field[];
}

/** How to part two fields, for a strip that may have no pair to copy from. */
export interface Spacing {
  joint: string;
  /** How much more lead a field has in the second place than in the first. */
  shift: number;
}

interface Piece extends Span {
  /** The part to edit, if not the whole. */
  inner?: Span;
}

/** Web pages pad with no-break spaces. */
const isPadding = (character: string) => character === ' ' || character === '\xa0';

/** Cuts text into fields around `pieces`. */
export function stripOf(text: string, pieces: Piece[], borders: boolean): Strip {
  let start = -1;
  let end = 0;
  const fields = pieces.map((piece, index): Field => {
    const inner = piece.inner ?? piece;
    let first = piece.start;
    while (first > end && isPadding(text[first - 1])) first--;
    let last = piece.end;
    while (borders && isPadding(text[last])) last++;
    if (index === 0) start = end = first;
    const joint = text.slice(end, first);
    end = last;
    const padding = piece.start - first + last - piece.end;
    // An empty cell between bars has no side of its own; give it the middle.
    const trail = borders && piece.start === piece.end ? padding >> 1 : last - piece.end;
    return {
      joint,
      lead: padding - trail,
      open: text.slice(piece.start, inner.start),
      text: text.slice(inner.start, inner.end),
      close: text.slice(inner.end, piece.end),
      trail,
      space: first < piece.start ? text[first] : ' ',
    };
  });
  return { start, end, fields };
}

export function render(fields: Field[]): string {
  const spell = ({ joint, lead, open, text, close, trail, space }: Field) =>
    joint + space.repeat(lead) + open + text + close + space.repeat(trail);
  return fields.map(spell).join('');
}

export function rewritten({ start, end }: Span, fields: Field[]): TextEdit {
  return { start, end, text: render(fields) };
}

export function lengthOf({ open, text, close }: Field): number {
  return open.length + text.length + close.length;
}

export function widthOf(field: Field): number {
  return field.lead + lengthOf(field) + field.trail;
}

/** Changes a field's text within its width, as far as its padding allows. */
export function refit(field: Field, text: string, leastLead: number): Field {
  const growth = text.length - field.text.length;
  const lead = Math.max(field.lead - growth, Math.min(field.lead, leastLead));
  const excess = growth - (field.lead - lead);
  return { ...field, text, lead, trail: Math.max(field.trail - excess, Math.min(field.trail, 1)) };
}

/** Removes and adds fields. A new one is a copy of its neighbour, for the caller to fill in. */
export function spliceFields(
  fields: Field[],
  { at, removed, added }: Splice,
  spacing: Spacing,
): Field[] {
  const joint = withoutComments(fields.at(1)?.joint ?? spacing.joint);
  // With the first field dressed like the others, every place is alike.
  const lead = Math.max(fields[0].lead + spacing.shift, joint === '' ? 1 : 0);
  const alike = [{ ...fields[0], joint, lead }, ...fields.slice(1)];
  const copies = new Array<Field>(added).fill({ ...alike[Math.min(at, alike.length - 1)], joint });
  const spliced = alike.slice(0, at).concat(copies, alike.slice(at + removed));
  const [first] = spliced;
  const firstLead =
    at === 0 && removed > 0 ? Math.max(first.lead - spacing.shift, 0) : fields[0].lead;
  return [{ ...first, joint: '', lead: firstLead }, ...spliced.slice(1)];
}

/** For text that holds nothing but a grid, where every `#` or `//` starts a comment. */
export function withoutComments(text: string): string {
  return text.replace(/(?<![ \t])[ \t]*(#|\/\/).*/g, '');
}
