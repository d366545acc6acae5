import { touchingBeyondSteps } from '../causes/causes';
import type { CheckId } from '../verdict';
import type { Attempt, Failure } from './fault';
import type { Survey } from './survey';
import { hasCell, mapGrid, trialsOf } from './trial';

/**
 * A test of whether a failure is its check's own. That is in doubt only for `touching`, since a
 * solution whose steps are wrong is wrong where cells touch as well.
 */
export function ownFaults(survey: Survey, check: CheckId): (failure: Failure) => Promise<boolean> {
  if (check !== 'touching' || survey.failures('step').length === 0) {
    return () => Promise.resolve(true);
  }
  const isBeyondSteps = touchingBeyondSteps(survey.runs);
  return async (failure) => {
    const { fault } = failure;
    const known = fault.kind === 'wrong-step' ? isBeyondSteps(fault) : undefined;
    return known ?? needsTouching(survey, failure);
  };
}

/** The fault lies in the touching cells, and each of them steps rightly when it overflows alone. */
async function needsTouching(survey: Survey, { fault, trial }: Failure): Promise<boolean> {
  const isStep = fault.kind === 'wrong-step';
  if (isStep ? !fault.cells.every((cell) => hasCell(fault.from.touching, cell)) : fault.step > 1) {
    return false;
  }
  const [grid, full] = isStep
    ? [fault.from.grid, fault.from.overflowing]
    : [trial.grid, trial.list];
  const alone = (kept: number) =>
    full.map((cell) =>
      mapGrid(grid, (value, r, c) =>
        hasCell(full, [r, c]) && !hasCell([cell], [r, c]) ? kept * Math.sign(value) : value,
      ),
    );
  const isWrong = ({ faults }: Attempt) =>
    faults.some(({ check, step }) => check === 'step' && step === 1);
  // The others keep an item, so that both sides remain. With none, a lucky value cannot hide a fault.
  const withOne = await survey.attempt('step', trialsOf(alone(1), survey.stop));
  if (
    withOne.filter(({ steps }) => steps.length > 0).length < full.length ||
    withOne.some(isWrong)
  ) {
    return false;
  }
  return !(await survey.attempt('step', trialsOf(alone(0), survey.stop))).some(isWrong);
}
