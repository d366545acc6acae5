// Sorts a solution's answers by their features, to say where it is wrong and where it is right.
// Every sentence is a count over the answers, so "whenever" and "only" are true of all those tried.
import { counted, grouped, listed } from '../../../engine/humanize';

/** A phrase that is true of some cases, such as "is negative". Earlier ones are preferred. */
export type Feature<Case> = [phrase: string, holds: (one: Case) => boolean];

export interface Subject<Case> {
  /** What one case is, such as "cell". */
  noun: string;
  /** What comes before the phrases, such as "a cell ". */
  opening: string;
  features: Feature<Case>[];
}

/** One way of being wrong, such as "Stops too early". */
export type Symptom<Case> = [verb: string, shows: (one: Case) => boolean];

/** Cases that have the same features, which are the bits of `mask`. */
interface Group {
  mask: number;
  total: number;
  /** For each symptom, how many show it. */
  wrong: number[];
}

const MAX_FEATURES_IN_A_PATTERN = 3;
const MAX_PATTERNS = 3;
/** A pattern that covers less of the wrong cases than this is likely to be chance. */
const MIN_SHARE = 0.1;

/** Undefined if no case is wrong. */
export function describePatterns<Case>(
  cases: Iterable<Case>,
  subject: Subject<Case>,
  symptoms: Symptom<Case>[],
): string | undefined {
  const groups = groupCases(cases, subject.features, symptoms);
  const say = (mask: number) => {
    const phrases = subject.features
      .filter((_, bit) => mask & (1 << bit))
      .map(([phrase]) => phrase);
    return subject.opening + listed(phrases);
  };
  const sentences = symptoms.flatMap(([verb], symptom) =>
    describeSymptom(groups, symptom, { verb, noun: subject.noun, say }),
  );
  if (sentences.length === 0) return undefined;

  const wrongIn = (group: Group) => sum(group.wrong);
  const right = sum(groups.map((group) => group.total - wrongIn(group)));
  if (right === 0) return sentences.join(' ');
  const others = `the other ${counted(right, subject.noun)}`;
  // A feature that all the right cases have, and no wrong one.
  const bit = subject.features.findIndex((_, bit) =>
    groups.every((group) => wrongIn(group) === (group.mask & (1 << bit) ? 0 : group.total)),
  );
  const ending = bit < 0 ? `Right for ${others}.` : `Right whenever ${say(1 << bit)} (${others}).`;
  return [...sentences, ending].join(' ');
}

function groupCases<Case>(
  cases: Iterable<Case>,
  features: Feature<Case>[],
  symptoms: Symptom<Case>[],
) {
  const groups = new Map<number, Group>();
  for (const one of cases) {
    let mask = 0;
    for (let bit = 0; bit < features.length; bit++) if (features[bit][1](one)) mask |= 1 << bit;
    const group = groups.get(mask) ?? { mask, total: 0, wrong: symptoms.map(() => 0) };
    groups.set(mask, group);
    group.total++;
    const symptom = symptoms.findIndex(([, shows]) => shows(one));
    if (symptom >= 0) group.wrong[symptom]++;
  }
  return [...groups.values()];
}

interface Wording {
  verb: string;
  noun: string;
  say: (mask: number) => string;
}

function describeSymptom(groups: Group[], symptom: number, { verb, noun, say }: Wording): string[] {
  const countWrong = (some: Group[]) => sum(some.map(({ wrong }) => wrong[symptom]));
  const countAll = (some: Group[]) => sum(some.map(({ total }) => total));
  const [wrong, total] = [countWrong(groups), countAll(groups)];
  if (wrong === 0) return [];
  if (wrong === total) return [`${verb} for all ${counted(total, noun)} tried.`];

  const wrongGroups = groups.filter((group) => group.wrong[symptom] > 0);
  const patterns = listPatterns(wrongGroups, MAX_FEATURES_IN_A_PATTERN);
  const mixed = groups.filter((group) => group.wrong[symptom] < group.total);
  const alwaysWrong = patterns.filter((mask) => !mixed.some((group) => matches(group, mask)));
  const sentences: string[] = [];
  let rest = wrongGroups;
  while (rest.length > 0 && sentences.length < MAX_PATTERNS) {
    const best = findBest(alwaysWrong, (mask) => countWrong(select(rest, mask)));
    if (best === undefined || countWrong(select(rest, best)) < MIN_SHARE * wrong) break;
    const tried = counted(countAll(select(groups, best)), noun);
    const opening = sentences.length === 0 ? verb : 'Also';
    sentences.push(`${opening} whenever ${say(best)} (${tried} tried).`);
    rest = rest.filter((group) => !matches(group, best));
  }
  if (rest.length === 0) return sentences;
  if (countWrong(rest) <= wrong / 2) {
    return [
      ...sentences,
      `Also for ${counted(countWrong(rest), `other ${noun}`)}, with no simple pattern.`,
    ];
  }

  // No pattern is always wrong, so this takes the narrowest that holds all the wrong cases.
  const covering = listPatterns(wrongGroups, 2).filter((mask) =>
    wrongGroups.every((group) => matches(group, mask)),
  );
  const narrowest = findBest(covering, (mask) => total - countAll(select(groups, mask)));
  if (narrowest === undefined) {
    return [`${verb} for ${grouped(wrong)} of the ${counted(total, noun)} tried.`];
  }
  const such = counted(countAll(select(groups, narrowest)), `such ${noun}`);
  return [`${verb} only when ${say(narrowest)} (${grouped(wrong)} of ${such}).`];
}

/** Every set of a few features that one of the groups has. Shorter and earlier ones come first. */
function listPatterns(groups: Group[], maxSize: number): number[] {
  const all: number[] = [];
  let latest = [0];
  for (let size = 1; size <= maxSize; size++) {
    latest = latest.flatMap((mask) => {
      const available = select(groups, mask).reduce((bits, group) => bits | group.mask, 0);
      const longer: number[] = [];
      // Only later features are added, so that each set is made once.
      for (let bit = 1; bit <= available; bit *= 2) {
        if (bit > mask && available & bit) longer.push(mask | bit);
      }
      return longer;
    });
    all.push(...latest);
  }
  return all;
}

/** The first with the highest score, if that is above 0. */
function findBest(masks: number[], score: (mask: number) => number): number | undefined {
  let [best, highest]: [number | undefined, number] = [undefined, 0];
  for (const mask of masks) {
    const own = score(mask);
    if (own > highest) [best, highest] = [mask, own];
  }
  return best;
}

function matches(group: Group, mask: number): boolean {
  return (group.mask & mask) === mask;
}

function select(groups: Group[], mask: number): Group[] {
  return groups.filter((group) => matches(group, mask));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
