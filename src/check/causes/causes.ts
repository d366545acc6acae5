import { cellName } from '../../engine/grid';
import type { Example } from '../judging/checklist';
import type { Attempt, Step } from '../judging/fault';
import { listedCells } from '../judging/judge-list';
import type { Survey } from '../judging/survey';
import { sameRows } from '../judging/trial';
import { modelList, modelStep, RIGHT_LIST, RIGHT_STEP, rightStop, stopsAlike } from './habits';
import { KEPT_BETWEEN_CALLS, type Mistake, MISTAKES, START_QUEUED } from './mistakes';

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
  // The example comes first, as it refutes most models at once.
  const attempts = [example, ...(check === 'list' ? survey.lists : survey.runs)];
  switch (check) {
    case 'list':
      return listCauses(attempts);
    case 'step':
    case 'touching':
      if (queuesStart(attempts)) return [START_QUEUED];
      return stepCauses(attempts, check);
    case 'stop':
      return queuesStart(attempts) ? [START_QUEUED] : stopCauses(attempts, survey);
    default:
      return MISTAKES[check]
        .filter(({ models }) => models.some((fits) => attempts.every(fits)))
        .slice(0, 1);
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

/** Where cells touch, a solution keeps the habits that it has elsewhere. */
function stepCauses(attempts: Attempt[], check: 'step' | 'touching'): Cause[] {
  const steps = attempts.flatMap((attempt) => attempt.steps);
  const [apart, touching] = ['step', 'touching'].map((kind) =>
    steps.filter(({ from }) => from.check === kind),
  );
  const predicts = (habits: typeof RIGHT_STEP, { from, taken }: Step) =>
    sameRows(modelStep(habits, from), taken);
  for (const { mistakes, habits } of fitting(MISTAKES.step, RIGHT_STEP, apart, predicts)) {
    if (check === 'step') return mistakes;
    const fit = first(fitting(MISTAKES.touching, habits, touching, predicts));
    if (fit) return fit.mistakes;
    if (mistakes.length === 0) break;
  }
  return [];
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

function queuesStart(attempts: Attempt[]): boolean {
  const runs = attempts.flatMap(({ trial: { grid }, reply: { frames = [] } }) =>
    frames.length > 0 ? [frames.slice(0, 2).map((frame) => sameRows(grid, frame))] : [],
  );
  return runs.every(([isStart]) => isStart) && runs.some((run) => run.includes(false));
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
