import { type FlatGrid, sameGrid } from '../engine/grid';
import { align } from './align';
import type { GridChange } from './change';
import { convert } from './convert';
import { GridSyntaxError } from './error';
import { planChange } from './plan';
import { readGrid } from './read';
import { Rewriter } from './rewrite';
import { Sheet } from './sheet';
import type { GridSource } from './source';
import { stopRuleEdits } from './stop';
import { applyEdits, minimize, type TextEdit } from './text';
import type { Form } from './write';

export { applyEdits, type TextEdit };

/**
 * The smallest edits that make a change, in order. They keep the text's form, comments and line
 * ends. Throws an error for the user if the change cannot be made.
 */
export function editsFor(source: GridSource, change: GridChange): TextEdit[] {
  if (change.kind === 'stop') return stopRuleEdits(source.text, change.stop);
  const plan = planChange(source.grid, change);
  const sheet = new Sheet(source);
  const attempt = (spellZeros: boolean) =>
    checked(source, plan.grid, new Rewriter(sheet, plan, spellZeros).edits());
  try {
    return attempt(false);
  } catch (error) {
    // A change can leave a row or column wholly empty, which is ambiguous until it has zeros.
    if (!source.shape.hasEmptyCells) throw error;
    return attempt(true);
  }
}

/** Aligns the columns, in the form that the text has. */
export function formatEdits(source: GridSource): TextEdit[] {
  return checked(source, source.grid, align(new Sheet(source)));
}

/** Rewrites the grid in another form, keeping comments, the stop line and line ends. */
export function convertEdits(source: GridSource, form: Form): TextEdit[] {
  return checked(source, source.grid, convert(new Sheet(source), form));
}

/** No edit is given out unless the text after it reads as the intended grid. */
function checked({ text }: GridSource, intended: FlatGrid, draft: TextEdit[]): TextEdit[] {
  const edits = minimize(text, draft);
  if (edits.length === 0) return edits;
  const refusal = 'The file cannot be changed in that way, as it would';
  try {
    if (sameGrid(readGrid(applyEdits(text, edits)).grid, intended)) return edits;
  } catch (error) {
    if (!(error instanceof GridSyntaxError)) throw error;
    throw new Error(`${refusal} no longer be readable. ${error.message}`, { cause: error });
  }
  throw new Error(`${refusal} then read as a different grid. Convert it to plain rows first`);
}
