// Finds the two functions in a Python text without running it, even if their names are misspelt.
const FUNCTIONS = ['get_overflow_list', 'overflow'] as const;
const DEFINITION = /^\uFEFF?def[ \t]+(\w+)[ \t]*\(/;

export interface Definition {
  name: (typeof FUNCTIONS)[number];
  /** The name in the source, which differs if it is misspelt. */
  spelt: string;
  /** Counted from 1. */
  line: number;
}

/** Where a source text defines each of the two functions, or else something spelt much like it. */
export function findDefinitions(source: string): Definition[] {
  const all = source.split(/\r\n?|\n/).flatMap((text, index) => {
    const spelt = DEFINITION.exec(text)?.[1];
    return spelt ? [{ spelt, line: index + 1 }] : [];
  });
  return FUNCTIONS.flatMap((name) => {
    // In Python, the last definition is the one that counts.
    const found =
      all.findLast(({ spelt }) => spelt === name) ??
      all.find(({ spelt }) => isNear(letters(spelt), letters(name)));
    return found ? [{ name, ...found }] : [];
  });
}

function letters(name: string): string {
  return name.toLowerCase().replaceAll('_', '');
}

/** Whether two words differ only in one stretch of at most two letters. */
function isNear(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  // A whole word more, as in `is_overflow`, makes a helper and not a slip.
  const slack = a.length === b.length ? 2 : 1;
  return Math.max(a.length, b.length) - head - tail <= slack;
}
