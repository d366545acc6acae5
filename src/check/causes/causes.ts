import { cellName } from '../../engine/grid';
import type { Example } from '../judging/example';
import type { Attempt, Step } from '../judging/fault';
import { listedCells } from '../judging/judge-list';
import type { Survey } from '../judging/survey';
import { sameRows } from '../judging/trial';
import {
  modelList,
  modelStep,
  RIGHT_LIST,
  RIGHT_STEP,
  rightStop,
  type StepHabits,
  stopsAlike,
} from './habits';
import { KEPT_BETWEEN_CALLS, type Mistake, MISTAKES, type Prediction } from './mistakes';

export type Cause = Pick<Mistake<unknown>, 'cause' | 'says'>;

interface Fit<Habits> {
  mistakes: Cause[];
  habits: Habits;
}

/** The known mistakes that together predict what the solution did on every grid, if any do. */
export function causesOf(example: Example, survey: Survey): Cause[] {
  const { fault, trial } = example;
  const { check } = fault;
  if (trial.again || example.needsOtherCalls) return [KEPT_BETWEEN_CALLS];
  if (['problem', 'not-a-grid', 'not-cells', 'not-kept'].includes(fault.kind)) return [];
  // The example comes last, as a grid of the user's choosing may be large.
  const attempts = [...survey.attemptsAt(check), example];
  const ofRun = ['step', 'touching', 'stop', 'grid'].includes(check) && runCause(attempts);
  if (ofRun) return [ofRun];
  switch (check) {
    case 'list':
      return listCauses(attempts);
    case 'step':
    case 'touching':
      return stepCauses(attempts, check);
    case 'stop':
      return stopCauses(attempts, survey);
    default:
      return predicting(MISTAKES[check], attempts);
  }
}

function listCauses(attempts: Attempt[]): Cause[] {
  const fit = first(
    fitting(MISTAKES.list, RIGHT_LIST, attempts, (habits, { trial, reply }) => {
      const [theirs, cells] = [listedCells(reply), modelList(habits, trial.grid)];
      if (theirs?.length !== cells.length) return false;
      if (cells.length === 0) return habits.empty === (reply.list?.type !== 'NoneType');
      return String(theirs.map(cellName).sort()) === String(cells.map(cellName).sort());
    }),
  );
  return fit?.mistakes ?? [];
}

function stepCauses(attempts: Attempt[], check: 'step' | 'touching'): Cause[] {
  const { apart, touching } = fitSteps(attempts);
  return (check === 'step' ? apart : touching)?.mistakes ?? [];
}

/** Tells whether a step of touching cells has a fault that other steps lack, if the models know. */
export function touchingBeyondSteps(attempts: Attempt[]): (step: Step) => boolean | undefined {
  const { apart, touching } = fitSteps(attempts);
  return (step) => {
    if (apart && predictsStep(apart.habits, step)) return false;
    return touching && touching.mistakes.length > 0;
  };
}

/** Where cells touch, a solution keeps the habits that it has elsewhere, and may have more. */
function fitSteps(attempts: Attempt[]): Partial<Record<'apart' | 'touching', Fit<StepHabits>>> {
  const steps = attempts.flatMap((attempt) => attempt.steps);
  const [others, touches] = ['step', 'touching'].map((kind) =>
    steps.filter(({ from }) => from.check === kind),
  );
  const fits: Fit<StepHabits>[] = [];
  for (const fit of fitting(MISTAKES.step, RIGHT_STEP, others, predictsStep)) {
    if (fit.mistakes.length > (fits.at(0) ?? fit).mistakes.length) break;
    fits.push(fit);
    if (fit.mistakes.length === 0) break;
  }
  const whole = fits.flatMap((apart) => {
    const touching = first(fitting(MISTAKES.touching, apart.habits, touches, predictsStep));
    return touching ? [{ apart, touching }] : [];
  });
  whole.sort((a, b) => a.touching.mistakes.length - b.touching.mistakes.length);
  return whole.at(0) ?? { apart: fits.at(0) };
}

function predictsStep(habits: StepHabits, { from, taken }: Step): boolean {
  return sameRows(modelStep(habits, from), taken);
}

function stopCauses(attempts: Attempt[], { stop }: Survey): Cause[] {
  const fits = fitting(
    MISTAKES.stop,
    rightStop(stop),
    attempts,
    (habits, { course, reply }) => !course || stopsAlike(habits, course, !reply.count),
  );
  return first(fits)?.mistakes ?? [];
}

/** Only for a solution that can take a step, and does not always take the right one. */
function runCause(attempts: Attempt[]): Cause | undefined {
  const steps = attempts.flatMap((attempt) => attempt.steps);
  const moves = steps.some(({ from, taken }) => !sameRows(from.grid, taken));
  const strays = steps.some(({ right, taken }) => !sameRows(right, taken));
  return moves && strays ? predicting(MISTAKES.run, attempts).at(0) : undefined;
}

function predicting(table: Mistake<Prediction>[], attempts: Attempt[]): Cause[] {
  return table.filter(({ models }) => models.some((fits) => attempts.every(fits))).slice(0, 1);
}

/** The habits that predict every observation: with no mistake, then with one, then with two. */
function* fitting<Habits extends object, Observation>(
  table: Mistake<Partial<Habits>>[],
  base: Habits,
  observations: Observation[],
  predicts: (habits: Habits, observation: Observation) => boolean,
): Generator<Fit<Habits>, void> {
  const singles = table.flatMap((mistake) => mistake.models.map((model) => ({ mistake, model })));
  const pairs = singles.flatMap((one, index) =>
    singles
      .slice(index + 1)
      .filter(({ model }) => !Object.keys(model).some((habit) => habit in one.model))
      .map((other) => [one, other]),
  );
  // What has refuted one model is likely to refute the next.
  const telling: Observation[] = [];
  for (const parts of [[], ...singles.map((single) => [single]), ...pairs]) {
    const habits = parts.reduce((sum, { model }) => ({ ...sum, ...model }), base);
    const refutes = (observation: Observation) => !predicts(habits, observation);
    if (telling.some(refutes)) continue;
    const refutation = observations.find(refutes);
    if (refutation) telling.push(refutation);
    else yield { mistakes: parts.map(({ mistake }) => mistake), habits };
  }
}

function first<Item>([item]: Iterable<Item>): Item | undefined {
  return item;
}
