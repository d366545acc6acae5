import { type FlatGrid, sameGrid } from '../../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../../engine/outcome';
import { type GridChange, planChange } from '../change';
import { GridSyntaxError } from '../error';
import { readGrid } from '../read';
import type { GridSyntax } from '../syntax';
import { applyEdits, lineBreakOf, lineStart, minimize, type TextEdit } from '../text';
import { type Form, stopLine } from '../write';
import { Sheet } from './fields';
import { rewrite } from './rows';
import { align, convert, respell, undivide } from './tidy';

export { applyEdits, type TextEdit };

export interface Revision {
  /** As small as they can be, and in order. */
  edits: TextEdit[];
  /** The reading of the text after them. */
  syntax: GridSyntax;
}

/**
 * What a change gives up, least first, where keeping the text's habits would make it ambiguous.
 * A column that is left wholly empty might be a gap, `1.000` beside a plain number a thousand,
 * and blocks that are left equally tall several grids.
 */
const CONCESSIONS = [[], [undivide], [respell], [undivide, respell]];

/**
 * Makes a change, keeping the text's form, comments and line ends. Throws an error for the user
 * if it cannot be made.
 */
export function changeGrid(syntax: GridSyntax, change: GridChange): Revision {
  if (change.kind === 'stop') return changeStopRule(syntax, change.stop);
  const plan = planChange(syntax.grid, change);
  const drafts = CONCESSIONS.map((steps) => () => {
    let ready = syntax;
    for (const step of steps) ready = readGrid(applyEdits(ready.text, step(new Sheet(ready))));
    const edits = rewrite(new Sheet(ready), plan);
    if (ready === syntax) return edits;
    const text = applyEdits(ready.text, minimize(ready.text, edits));
    return [{ start: 0, end: syntax.text.length, text }];
  });
  return firstThatReadsBack(syntax, { grid: plan.grid, stop: syntax.stop }, drafts);
}

/** Aligns the columns, in the form that the text has. */
export function alignGrid(syntax: GridSyntax): Revision {
  return firstThatReadsBack(syntax, syntax, [() => align(new Sheet(syntax))]);
}

/** Rewrites the grid in another form, keeping comments, prose, the stop rule and line ends. */
export function convertGrid(syntax: GridSyntax, form: Form): Revision {
  // Words that would pass for a row of the new form become comments.
  const drafts = ['', '# '].map((prefix) => () => [convert(syntax, form, prefix)]);
  return firstThatReadsBack(syntax, syntax, drafts);
}

function changeStopRule(syntax: GridSyntax, stop: StopRule): Revision {
  const { text, grid, stopLines } = syntax;
  if (stop === (syntax.stop ?? DEFAULT_STOP)) return { edits: [], syntax };
  const top = lineStart(text, 0);
  const edits = stopLines.map(({ start, end }): TextEdit => ({ start, end, text: stop }));
  if (!syntax.stop) edits.push({ start: top, end: top, text: stopLine(stop) + lineBreakOf(text) });
  return firstThatReadsBack(syntax, { grid, stop }, [() => edits]);
}

/** No edit is given out unless the text after it reads as intended. */
function firstThatReadsBack(
  before: GridSyntax,
  intended: { grid: FlatGrid; stop?: StopRule },
  drafts: (() => TextEdit[])[],
): Revision {
  let cause: GridSyntaxError | undefined;
  for (const draft of drafts) {
    try {
      const edits = minimize(before.text, draft());
      const syntax = edits.length > 0 ? readGrid(applyEdits(before.text, edits)) : before;
      if (syntax.stop === intended.stop && sameGrid(syntax.grid, intended.grid)) {
        return { edits, syntax };
      }
    } catch (error) {
      if (!(error instanceof GridSyntaxError)) throw error;
      cause ??= error;
    }
  }
  const fault = cause
    ? `no longer be readable. ${cause.message}`
    : 'then read as a different grid. Convert it to plain rows first';
  throw new Error(`The file cannot be changed in that way, as it would ${fault}`, { cause });
}
