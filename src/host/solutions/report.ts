import { basename } from 'node:path';
import {
  type CheckId,
  type FailedCheck,
  failedChecks,
  type Place,
  type Trace,
  type Verdict,
} from '../../check';
import { differingCells, type FlatGrid, flatten } from '../../engine/grid';
import { counted } from '../../engine/words';
import type { Comparison, Report } from '../../protocol';

/** The grid that a report draws: a failing check's, or the one that the user gave. */
export type GridCase = FailedCheck | NonNullable<Verdict['comparison']>;

let comparisons = 0;

/** The chosen check if it fails, and otherwise the one that matters most. */
export function failureIn({ checks, focus }: Verdict, chosen?: CheckId): FailedCheck | undefined {
  const failures = failedChecks(checks);
  const named = (wanted?: CheckId): FailedCheck | undefined =>
    failures.find(({ id }) => id === wanted);
  return named(chosen) ?? named(focus) ?? failures.at(0);
}

export function caseToShow(verdict: Verdict, chosen?: CheckId): GridCase | undefined {
  return failureIn(verdict, chosen) ?? verdict.comparison;
}

export function placeIn(verdict: Verdict, chosen?: CheckId): Place | undefined {
  return failureIn(verdict, chosen) ?? (verdict.verdict === 'error' ? verdict.crash : undefined);
}

export function tally({ verdict, checks }: Verdict): string {
  if (verdict === 'error') return 'Could not be checked';
  if (verdict === 'pass') return `Passes all ${counted(checks.length, 'check')}`;
  return `Fails ${failedChecks(checks).length} of ${counted(checks.length, 'check')}`;
}

/** The cause comes first, since an editor has room for only the first beside the line. */
export function findingOf({ explanation, message, evidence }: FailedCheck): string[] {
  return [...(explanation ? [explanation] : []), message, evidence];
}

export function reportOn(verdict: Verdict, standing: Report['standing'], chosen?: CheckId): Report {
  const failure = failureIn(verdict, chosen);
  const { notes, otherRule, stop } = verdict;
  return {
    verdict: verdict.verdict,
    message:
      verdict.verdict === 'fail' ? `${tally(verdict)} (stop rule: ${stop}).` : verdict.message,
    notes,
    otherRule,
    standing,
    checks: verdict.checks.map(({ id, title, status }) => ({ id, title, status })),
    chosen: failure?.id,
    finding: failure ? findingOf(failure) : [],
    line: placeIn(verdict, chosen)?.line,
    compares: !!caseToShow(verdict, chosen),
  };
}

export function comparisonOf(gridCase: GridCase, file: string, trace?: Trace): Comparison {
  const frames = gridCase.frames.map((frame) => frame && asDrawn(frame));
  const shown = { id: ++comparisons, solution: basename(file), frames, step: 0 };
  if (trace) return { ...shown, trace, step: trace.blamed };
  if (!('id' in gridCase)) return shown;

  const { id, step, listed: returned, misListed: wrong, rightFrames } = gridCase;
  if (id === 'list') return { ...shown, frames: [], list: { returned, wrong }, cell: wrong.at(0) };
  const [theirs, right] = step > 0 ? [frames.at(step - 1), rightFrames.at(step - 1)] : [];
  const cell = theirs && right ? differingCells(theirs, flatten(right), 1).at(0) : undefined;
  return { ...shown, step, cell };
}

/** A wrong frame may hold fractions, which are worth seeing, but only a rectangle can be drawn. */
function asDrawn(frame: number[][]): FlatGrid | null {
  const columns = frame.at(0)?.length ?? 0;
  if (columns === 0 || frame.some((cells) => cells.length !== columns)) return null;
  return { rows: frame.length, columns, values: new Float64Array(frame.flat()) };
}
