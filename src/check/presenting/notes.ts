// Remarks on a solution that change no status.
import type { StopRule } from '../../engine/outcome';
import { listed } from '../../engine/humanize';
import { findDefinitions } from '../finding/definitions';
import { findFailures, type ListAttempt } from '../judging/fault';
import type { Observations } from '../judging/observations';
import type { Program } from '../running/program';
import { isRequired } from '../verdict';
import { describeProblem } from './problems';

const MEANINGS: Record<StopRule, string> = {
  stable: 'a run goes on until no cell overflows, even if one side holds every item',
  takeover: 'a run also ends as soon as all non-empty cells have the same sign',
};

export function describeOtherRule(other: StopRule): string {
  return `It seems to follow the stop rule ${other}, under which ${MEANINGS[other]}.`;
}

export function describeMissing({ missing, files }: Program): string {
  const hints = findDefinitions(files.readFile())
    .filter(({ name, spelt }) => missing.includes(name) && spelt !== name)
    .map(({ name, spelt, line }) => ` Is ${spelt} on line ${line} meant to be ${name}?`);
  return `The solution is missing the ${missing.length > 1 ? 'functions' : 'function'} ${listed(missing)}.${hints.join('')}`;
}

/** What is unusual about a solution, but not wrong. */
export function makeNotes(program: Program, { lists, runs, stop }: Observations): string[] {
  const { interruption, refusal, files } = program;
  const notes = [...new Set(lists.flatMap(describeListForm))];
  if (lists.some(({ report }) => report.changedGrid)) {
    notes.push('get_overflow_list changes the grid that it is given. It only needs to read it.');
  }
  if (interruption) {
    notes.push(
      `Importing the solution ${describeProblem(interruption, files)}, which would stop a test that imports it. Move that code under if __name__ == "__main__".`,
    );
  }
  if (refusal) {
    const problem = { kind: 'refused', text: refusal.action, place: refusal.place } as const;
    notes.push(
      `The solution ${describeProblem(problem, files)}, and the solution went on without it.`,
    );
  }
  const isLeftBehind = findFailures(runs, 'grid').some(({ fault }) => !fault.followsOtherFault);
  if (!isRequired('grid', stop) && isLeftBehind) {
    notes.push(
      'overflow does not leave the last grid in the grid passed in. That is not required here, but the takeover edition of the assignment requires it.',
    );
  }
  return notes;
}

export const LIST_REPLACED =
  'overflow was checked with a right get_overflow_list, so a fault in the list does not count against it.';

function describeListForm({ trial, report: { answer }, faults }: ListAttempt): string[] {
  if (!answer?.cells || faults.length > 0) return [];
  const differences = answer.cellTypes
    .filter((type) => type !== 'tuple')
    .map((type) => [`each cell as a ${type}`, 'tuples']);
  if (answer.type !== 'list') {
    const container = answer.type === 'dict' ? 'as dict keys' : `in a ${answer.type}`;
    differences.unshift([`the cells ${container}`, 'a list']);
  }
  if (String(answer.cells) !== String(trial.list)) {
    differences.push(['the cells in another order', 'row order']);
  }
  return differences.map(
    ([theirs, usual]) =>
      `get_overflow_list returns ${theirs}; a stricter test may expect ${usual}.`,
  );
}
