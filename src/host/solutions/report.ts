// Turns the checker's verdict into what a report's page is sent: its text, and its boards.
import { basename } from 'node:path';
import {
  type CheckId,
  countChecks,
  describeFailure,
  explainStatuses,
  type FailedCheck,
  isJudged,
  orderFailures,
  type Place,
  showStatus,
  summarise,
  type Verdict,
} from '../../check';
import { differingCells, type FlatGrid, flatten } from '../../engine/grid';
import type { SolutionView, Report } from '../../protocol';
import type { Trace } from '../../trace/trace';

/** The grid that a report draws: a failing check's, or the one that the user gave. */
export type GridCase = FailedCheck | NonNullable<Verdict['comparison']>;

let viewCount = 0;

/** The chosen check if it fails, and otherwise the one that matters most. */
export function chooseFailure(verdict: Verdict, chosen?: CheckId): FailedCheck | undefined {
  const failures = orderFailures(verdict);
  return failures.find(({ id }) => id === chosen) ?? failures.at(0);
}

export function caseToShow(verdict: Verdict, chosen?: CheckId): GridCase | undefined {
  return chooseFailure(verdict, chosen) ?? verdict.comparison;
}

/** The line to look at: the failing check's, or else where the solution crashed. */
export function findBlamedPlace(verdict: Verdict, chosen?: CheckId): Place | undefined {
  return (
    chooseFailure(verdict, chosen) ?? (verdict.verdict === 'error' ? verdict.crash : undefined)
  );
}

/** The result in a few words, for above `def overflow`. */
export function summariseBriefly(verdict: Verdict): string {
  if (verdict.verdict === 'error') return 'Could not be checked';
  return verdict.verdict === 'pass' ? 'Passes every check' : countChecks(verdict);
}

export function makeReport(
  verdict: Verdict,
  standing: Report['standing'],
  chosen?: CheckId,
): Report {
  const failure = chooseFailure(verdict, chosen);
  const { notes, otherRule, stop } = verdict;
  const checks = isJudged(verdict) ? verdict.checks : [];
  return {
    verdict: verdict.verdict,
    message: summarise(verdict).join(' '),
    notes,
    otherRule,
    standing,
    checks: checks.map((check) => ({
      id: check.id,
      title: check.title,
      status: showStatus(check, stop),
    })),
    statusKey: checks.length > 0 ? explainStatuses(verdict) : [],
    chosen: failure?.id,
    finding: failure ? describeFailure(failure) : [],
    line: findBlamedPlace(verdict, chosen)?.line,
    compares: !!caseToShow(verdict, chosen),
  };
}

/** The solution's frames, opened at the first wrong cell, or at the blamed line of a trace. */
export function makeSolutionView(gridCase: GridCase, file: string, trace?: Trace): SolutionView {
  const frames = gridCase.frames.map((frame) => (frame ? toDrawable(frame) : null));
  const shown = { id: ++viewCount, solution: basename(file), frames, step: 0 };
  if (trace) return { ...shown, trace, step: trace.blamed };
  if (!('id' in gridCase)) return shown;

  const { id, step, listed: returned, misListed: wrong, rightFrames } = gridCase;
  if (id === 'list') return { ...shown, frames: [], list: { returned, wrong }, cell: wrong.at(0) };
  if (step === 0) return shown;
  const theirs = frames.at(step - 1);
  const right = rightFrames.at(step - 1);
  const cell = theirs && right ? differingCells(theirs, flatten(right), 1).at(0) : undefined;
  return { ...shown, step, cell };
}

/** A wrong frame may hold fractions, which are worth seeing, but only a rectangle can be drawn. */
function toDrawable(frame: number[][]): FlatGrid | null {
  const columns = frame.at(0)?.length ?? 0;
  if (columns === 0 || frame.some((cells) => cells.length !== columns)) return null;
  return { rows: frame.length, columns, values: new Float64Array(frame.flat()) };
}
