import type { StopRule } from '../../engine/outcome';
import { listed } from '../../engine/words';
import { findDefinitions } from '../finding/definitions';
import { isOptional } from '../judging/checklist';
import type { Attempt } from '../judging/fault';
import type { Survey } from '../judging/survey';
import type { Solution } from '../running/solution';
import { describeProblem } from './problems';

const MEANINGS: Record<StopRule, string> = {
  stable: 'a run goes on until no cell overflows, even if one side holds every item',
  takeover: 'a run also ends as soon as all non-empty cells have the same sign',
};

export function describeOtherRule(other: StopRule): string {
  return `It seems to follow the stop rule ${other}, under which ${MEANINGS[other]}.`;
}

export function describeMissing(solution: Solution): string {
  const { missing = [] } = solution.loaded;
  const hints = findDefinitions(solution.textOf())
    .filter(({ name, spelt }) => missing.includes(name) && spelt !== name)
    .map(({ name, spelt, line }) => ` Is ${spelt} on line ${line} meant to be ${name}?`);
  return `The solution is missing the ${missing.length > 1 ? 'functions' : 'function'} ${listed(missing)}.${hints.join('')}`;
}

/** What is unusual about a solution, but not wrong. */
export function notesOn(survey: Survey): string[] {
  const { solution, lists, stop } = survey;
  const notes = [...new Set(lists.flatMap(listHabits))];
  const { cutShort } = solution.loaded;
  if (cutShort) {
    notes.push(
      `Importing the solution ${describeProblem(cutShort, solution.lineName)}, which would stop a test that imports it. Move that code under if __name__ == "__main__".`,
    );
  }
  if (isOptional('grid', stop) && survey.failures('grid').length > 0) {
    notes.push(
      'overflow does not leave the last grid in the grid passed in. Only the takeover edition of the assignment requires that.',
    );
  }
  return notes;
}

function listHabits({ trial, reply: { list }, faults }: Attempt): string[] {
  if (!list?.cells || faults.length > 0) return [];
  const habits = list.cellTypes
    .filter((type) => type !== 'tuple')
    .map((type) => [`each cell as a ${type}`, 'tuples']);
  if (list.type !== 'list') {
    habits.unshift([
      `the cells ${list.type === 'dict' ? 'as dict keys' : `in a ${list.type}`}`,
      'a list',
    ]);
  }
  if (String(list.cells) !== String(trial.list)) {
    habits.push(['the cells in another order', 'row order']);
  }
  return habits.map(
    ([habit, usual]) => `get_overflow_list returns ${habit}; a stricter test may expect ${usual}.`,
  );
}
