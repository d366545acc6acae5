import { type FlatGrid, sameGrid } from '../../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../../engine/outcome';
import { type GridChange, planChange } from '../change';
import { GridSyntaxError } from '../error';
import { readGrid } from '../read';
import type { GridSyntax } from '../syntax';
import { applyEdits, insertion, lineBreakOf, lineStart, minimize, type TextEdit } from '../text';
import { type Form, stopLine } from '../write';
import { BracketedEditor } from './bracketed';
import { conversion } from './convert';
import { DelimitedEditor } from './delimited';
import type { Concession } from './rows';

export { applyEdits, type TextEdit };

export interface Revision {
  /** As small as they can be, and in order. */
  edits: TextEdit[];
  /** The reading of the text after them. */
  syntax: GridSyntax;
}

/** What a change gives up, least first, where keeping the text's habits would make it ambiguous. */
const CONCESSIONS: Concession[] = [
  {},
  { respell: 'empty' }, // A column that is left wholly empty might be a gap.
  { dropDividers: true }, // Blocks that are left equally tall are several grids.
  { respell: 'all' }, // Beside a plain number, `1.000` might be a thousand.
  { respell: 'all', dropDividers: true },
];

/**
 * Makes a change, keeping the text's form, comments and line ends. Throws an error for the user
 * if it cannot be made.
 */
export function changeGrid(syntax: GridSyntax, change: GridChange): Revision {
  if (change.kind === 'stop') return changeStopRule(syntax, change.stop);
  const plan = planChange(syntax.grid, change);
  const editor = editorOf(syntax);
  const drafts = CONCESSIONS.map(
    (concession) => () =>
      editor
        .change({ ...plan, ...concession })
        .concat(plan.row.removed > 0 ? editor.rows.delete(plan.row) : [])
        .concat(concession.dropDividers ? editor.rows.deleteOtherDividers(plan.row) : []),
  );
  return firstThatReadsBack(syntax, { grid: plan.grid, stop: syntax.stop }, drafts);
}

/** Aligns the columns, in the form that the text has. */
export function alignGrid(syntax: GridSyntax): Revision {
  return firstThatReadsBack(syntax, syntax, [() => editorOf(syntax).align()]);
}

/** Rewrites the grid in another form, keeping comments, prose, the stop rule and line ends. */
export function convertGrid(syntax: GridSyntax, form: Form): Revision {
  // Words that would pass for a row of the new form become comments.
  const drafts = ['', '# '].map((prefix) => () => [conversion(syntax, form, prefix)]);
  return firstThatReadsBack(syntax, syntax, drafts);
}

function changeStopRule(syntax: GridSyntax, stop: StopRule): Revision {
  const { text, grid, surroundings } = syntax;
  if (stop === (syntax.stop ?? DEFAULT_STOP)) return { edits: [], syntax };
  const edits = syntax.stop
    ? surroundings.stopLines.map(({ start, end }) => ({ start, end, text: stop }))
    : [insertion(lineStart(text, 0), stopLine(stop) + lineBreakOf(text))];
  return firstThatReadsBack(syntax, { grid, stop }, [() => edits]);
}

function editorOf(syntax: GridSyntax): DelimitedEditor | BracketedEditor {
  const { form } = syntax;
  return form.kind === 'delimited'
    ? new DelimitedEditor(syntax, form)
    : new BracketedEditor(syntax, form);
}

/** No edit is given out unless the text after it reads as intended. */
function firstThatReadsBack(
  before: GridSyntax,
  intended: { grid: FlatGrid; stop?: StopRule },
  drafts: (() => TextEdit[])[],
): Revision {
  let cause: GridSyntaxError | undefined;
  for (const draft of drafts) {
    const edits = minimize(before.text, draft());
    try {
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
