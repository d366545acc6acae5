// Chooses a few hundred grids, from thousands, that between them meet every situation.
import type { StopRule } from '../../engine/outcome';
import { everyTwoByTwo, localPatterns, LONGEST_CASCADE, WORKED_EXAMPLES } from './fixed-grids';
import {
  boardWithLargeValues,
  crowdedBoard,
  largeBoard,
  type PickNumber,
  randomBoard,
  seededPicker,
} from './random-grids';
import { bySize } from './rows';
import { describeSituations } from './situations';
import { makeTrials, type Trial } from './trial';

const STANDARD_SEED = 20_480;
/** A large board that ran for longer would take much of the time of a whole check. */
const MAX_STEPS_ON_LARGE_BOARD = 6;

/** The checker's own grids. The smallest have the first turn, so most failures need no shrinking. */
export function chooseStandardGrids(stop: StopRule): number[][][] {
  const { small, large, cascades } = drawTrials(seededPicker(STANDARD_SEED), stop);
  const [twoByTwo, patterns] = [everyTwoByTwo(), [...localPatterns()]];
  const chosen = keepNewSituations([
    ...makeTrials(twoByTwo, stop),
    ...small,
    ...makeTrials(patterns, stop),
    ...large,
  ]);
  return sortGrids([...makeTrials(WORKED_EXAMPLES, stop), ...chosen, ...cascades]);
}

/** The grids of a written test file. The seed's own have the first turn, and fixed ones fill gaps. */
export function chooseGrids(stop: StopRule, seed: number): number[][][] {
  const { small, large, cascades } = drawTrials(seededPicker(seed), stop);
  const fixed = makeTrials([...everyTwoByTwo(), ...localPatterns()], stop);
  return sortGrids([...keepNewSituations([...small, ...fixed, ...large]), ...cascades]);
}

function drawTrials(pick: PickNumber, stop: StopRule) {
  const draw = (count: number, makeBoard: (pick: PickNumber) => number[][]) =>
    Array.from({ length: count }, () => makeBoard(pick));
  const small = [...draw(1500, randomBoard), ...draw(200, boardWithLargeValues)].sort(bySize);
  const large = makeTrials(draw(400, largeBoard).sort(bySize), stop);
  const crowded = makeTrials(draw(240, crowdedBoard), stop);
  crowded.sort((a, b) => b.frames.length - a.frames.length);
  return {
    small: makeTrials(small, stop),
    large: large.filter(({ frames }) => frames.length <= MAX_STEPS_ON_LARGE_BOARD),
    cascades: [crowded[0], ...makeTrials([LONGEST_CASCADE], stop)],
  };
}

function keepNewSituations(trials: Trial[]): Trial[] {
  const met = new Set<string>();
  return trials.filter((trial) => {
    const before = met.size;
    for (const situation of describeSituations(trial)) met.add(situation);
    return met.size > before;
  });
}

function sortGrids(trials: Trial[]): number[][][] {
  return trials.map(({ grid }) => grid).sort(bySize);
}
