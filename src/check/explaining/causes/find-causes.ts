// A known mistake is named only if its model, or two together, predicts every answer.
import { cellName } from '../../../engine/grid';
import type { StopRule } from '../../../engine/outcome';
import {
  type Failure,
  isRun,
  type ListAttempt,
  type RunAttempt,
  type TakenStep,
} from '../../judging/fault';
import { listedCells } from '../../judging/judge-list';
import type { Observations } from '../../judging/observations';
import { sameRows } from '../../judging/rows';
import {
  modelList,
  modelStep,
  predictsStop,
  RIGHT_LIST,
  RIGHT_STEP,
  rightStop,
  type StepBehaviour,
} from './behaviour';
import {
  COUNT_MISTAKES,
  GRID_MISTAKES,
  type Prediction,
  QUEUE_MISTAKES,
  QUEUEING_MISTAKES,
  RECURSION_MISTAKES,
} from './call-mistakes';
import type { Cause, KnownMistake } from './cause';
import { LIST_MISTAKES } from './list-mistakes';
import { findProblemCause, SEEN } from './seen';
import { STEP_MISTAKES, TOUCHING_MISTAKES } from './step-mistakes';
import { STOP_MISTAKES } from './stop-mistakes';

interface Fit<Behaviour> {
  mistakes: Cause[];
  behaviour: Behaviour;
}

export function findCauses({ attempt, fault }: Failure, observations: Observations): Cause[] {
  if (attempt.trial.earlierGrids.length > 0) return [SEEN.keptBetweenCalls];
  if (fault.kind === 'problem') return [findProblemCause(fault.problem)];
  if (['not-a-grid', 'not-cells', 'not-kept'].includes(fault.kind)) return [];
  // The example comes last, as a grid of the user's choosing may be large.
  if (!isRun(attempt)) return findListCauses([...observations.lists, attempt]);

  const runs = [...observations.runs, attempt];
  switch (fault.check) {
    case 'count':
      return findPredicting(COUNT_MISTAKES, runs);
    case 'queue':
      return findPredicting(QUEUE_MISTAKES, runs);
    case 'recursion':
      return findPredicting(RECURSION_MISTAKES, runs);
    case 'grid':
      return findQueueingCause(runs) ?? findPredicting(GRID_MISTAKES, runs);
    case 'stop':
      return findQueueingCause(runs) ?? findStopCauses(runs, observations.stop);
    default:
      return findQueueingCause(runs) ?? findStepCauses(runs, fault.check === 'touching');
  }
}

function findListCauses(attempts: ListAttempt[]): Cause[] {
  const fits = findFits(LIST_MISTAKES, RIGHT_LIST, attempts, (behaviour, { trial, report }) => {
    const [theirs, cells] = [listedCells(report), modelList(behaviour, trial.grid)];
    if (theirs?.length !== cells.length) return false;
    if (cells.length === 0) return behaviour.empty === (report.answer?.type !== 'NoneType');
    return String(theirs.map(cellName).sort()) === String(cells.map(cellName).sort());
  });
  return first(fits)?.mistakes ?? [];
}

/** Where cells touch, a solution behaves as it does elsewhere, and may make more mistakes. */
function findStepCauses(runs: RunAttempt[], isTouching: boolean): Cause[] {
  const steps = runs.flatMap((run) => run.steps);
  const apartSteps = steps.filter(({ from }) => from.check === 'step');
  const touchingSteps = steps.filter(({ from }) => from.check === 'touching');

  // Of the fits with the fewest mistakes, the best is the one that also explains touching cells.
  const apartFits: Fit<StepBehaviour>[] = [];
  for (const fit of findFits(STEP_MISTAKES, RIGHT_STEP, apartSteps, predictsStep)) {
    if (fit.mistakes.length > (apartFits.at(0) ?? fit).mistakes.length) break;
    apartFits.push(fit);
    if (fit.mistakes.length === 0) break;
  }
  const pairs = apartFits.flatMap((apart) => {
    const touching = first(
      findFits(TOUCHING_MISTAKES, apart.behaviour, touchingSteps, predictsStep),
    );
    return touching ? [{ apart, touching }] : [];
  });
  const best = pairs.sort((a, b) => a.touching.mistakes.length - b.touching.mistakes.length).at(0);
  const fit = isTouching ? best?.touching : (best?.apart ?? apartFits.at(0));
  return fit?.mistakes ?? [];
}

function predictsStep(behaviour: StepBehaviour, { from, taken }: TakenStep): boolean {
  return sameRows(modelStep(behaviour, from), taken);
}

function findStopCauses(runs: RunAttempt[], stop: StopRule): Cause[] {
  const fits = findFits(
    STOP_MISTAKES,
    rightStop(stop),
    runs,
    (behaviour, { positions, report }) => {
      return !positions || predictsStop(behaviour, positions, !report.count);
    },
  );
  return first(fits)?.mistakes ?? [];
}

/** Only for a solution that can take a step, and does not always queue the right one. */
function findQueueingCause(runs: RunAttempt[]): Cause[] | undefined {
  const steps = runs.flatMap((run) => run.steps);
  const moves = steps.some(({ from, taken }) => !sameRows(from.grid, taken));
  const isEverWrong = steps.some(({ wrongCells }) => wrongCells.length > 0);
  const causes = moves && isEverWrong ? findPredicting(QUEUEING_MISTAKES, runs) : [];
  return causes.length > 0 ? causes : undefined;
}

function findPredicting(table: KnownMistake<Prediction>[], runs: RunAttempt[]): Cause[] {
  return table.filter(({ models }) => models.some((fits) => runs.every(fits))).slice(0, 1);
}

/** The behaviours that predict every observation: with no mistake, then with one, then with two. */
function* findFits<Behaviour extends object, Observation>(
  table: KnownMistake<Partial<Behaviour>>[],
  base: Behaviour,
  observations: Observation[],
  predicts: (behaviour: Behaviour, observation: Observation) => boolean,
): Generator<Fit<Behaviour>, void> {
  // What has refuted one model is likely to refute the next.
  const refutations: Observation[] = [];
  for (const parts of combineModels(table)) {
    const behaviour = parts.reduce((sum, { model }) => ({ ...sum, ...model }), base);
    const refutes = (observation: Observation) => !predicts(behaviour, observation);
    if (refutations.some(refutes)) continue;
    const refutation = observations.find(refutes);
    if (refutation) refutations.push(refutation);
    else yield { mistakes: parts.map(({ mistake }) => mistake), behaviour };
  }
}

/** No model, each by itself, and each two that replace different parts of the behaviour. */
function* combineModels<Model extends object>(table: KnownMistake<Model>[]) {
  const singles = table.flatMap((mistake) => mistake.models.map((model) => ({ mistake, model })));
  yield [];
  for (const single of singles) yield [single];
  for (const [index, one] of singles.entries()) {
    for (const other of singles.slice(index + 1)) {
      if (Object.keys(other.model).every((part) => !(part in one.model))) yield [one, other];
    }
  }
}

function first<Item>([item]: Iterable<Item>): Item | undefined {
  return item;
}
