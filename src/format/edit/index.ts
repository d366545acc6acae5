// Turns a change to a grid into small edits of its text. Each function drafts edits, reads the
// edited text back, and returns the first draft that gives the intended grid.
import { type FlatGrid, sameGrid } from '../../engine/grid';
import { mapAsJob, type Job } from '../../engine/job';
import { DEFAULT_STOP, type StopRule } from '../../engine/outcome';
import { type GridChange, type Plan, planChange } from '../change';
import { GridSyntaxError } from '../error';
import { readGridAsJob } from '../read';
import type { GridSyntax } from '../syntax';
import { applyEdits, detectLineBreak, lineStart, minimize, type TextEdit } from '../text';
import { type Form, stopLine } from '../write';
import { FieldEditor } from './fields';
import { rewrite } from './rows';
import { align, convert, respell, removeDividers } from './tidy';

export { applyEdits, type TextEdit };

export interface Revision {
  /** As small as they can be, and in order. */
  edits: TextEdit[];
  /** The reading of the text after them. */
  syntax: GridSyntax;
}

/** Edits that are worked out only if the drafts before them have failed. */
type Draft = Job<TextEdit[]>;
type Fallback = (editor: FieldEditor) => Draft;

/**
 * What to tidy before a change, mildest first, if keeping the text's style would make it ambiguous.
 * `removeDividers` helps when blank lines would cut the rows into equal blocks, which read as
 * several grids. `respell` helps when a column would be left wholly empty, or `1.000` would stand
 * beside a plain number.
 */
const FALLBACKS = [[], [removeDividers], [respell], [removeDividers, respell]];

/**
 * Makes a change, keeping the text's form, comments and line ends. Throws an error for the user
 * if it cannot be made.
 */
export function* changeGrid(syntax: GridSyntax, change: GridChange): Job<Revision> {
  if (change.kind === 'stop') return yield* changeStopRule(syntax, change.stop);
  const plan = planChange(syntax.grid, change);
  const drafts = FALLBACKS.map((fallbacks) => draftChange(syntax, plan, fallbacks));
  return yield* firstThatReadsBack(syntax, { grid: plan.grid, stop: syntax.stop }, drafts);
}

/** Aligns the columns, in the form that the text has. */
export function alignGrid(syntax: GridSyntax): Job<Revision> {
  return firstThatReadsBack(syntax, syntax, [align(new FieldEditor(syntax))]);
}

/** Rewrites the grid in another form, keeping comments, prose, the stop rule and line ends. */
export function convertGrid(syntax: GridSyntax, form: Form): Job<Revision> {
  // Words that would pass for a row of the new form become comments.
  const drafts = ['', '# '].map((prefix) => convert(syntax, form, prefix));
  return firstThatReadsBack(syntax, syntax, drafts);
}

function* changeStopRule(syntax: GridSyntax, stop: StopRule): Job<Revision> {
  if (stop === (syntax.stop ?? DEFAULT_STOP)) return { edits: [], syntax };
  return yield* firstThatReadsBack(syntax, { grid: syntax.grid, stop }, [draftStop(syntax, stop)]);
}

function* draftStop({ text, stopLines }: GridSyntax, stop: StopRule): Draft {
  const top = lineStart(text, 0);
  const added = { start: top, end: top, text: stopLine(stop) + detectLineBreak(text) };
  if (stopLines.length === 0) return [added];
  return yield* mapAsJob(stopLines, ({ start, end }) => ({ start, end, text: stop }));
}

function* draftChange(syntax: GridSyntax, plan: Plan, fallbacks: Fallback[]): Draft {
  let ready = syntax;
  for (const fallback of fallbacks) {
    ready = yield* readGridAsJob(applyEdits(ready.text, yield* fallback(new FieldEditor(ready))));
  }
  const edits = yield* rewrite(new FieldEditor(ready), plan);
  if (ready === syntax) return edits;
  const text = applyEdits(ready.text, yield* minimize(ready.text, edits));
  return [{ start: 0, end: syntax.text.length, text }];
}

/** No edit is given out unless the text after it reads as intended. */
function* firstThatReadsBack(
  before: GridSyntax,
  intended: { grid: FlatGrid; stop?: StopRule },
  drafts: Draft[],
): Job<Revision> {
  let cause: GridSyntaxError | undefined;
  for (const draft of drafts) {
    try {
      const edits = yield* minimize(before.text, yield* draft);
      const syntax =
        edits.length > 0 ? yield* readGridAsJob(applyEdits(before.text, edits)) : before;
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
