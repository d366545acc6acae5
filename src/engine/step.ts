import { FOREIGN, FOURS_EVEN, FOURS_ODD, type Layout, LINE, ONES, TWOS } from './layout';

/** What the latest call of `stepLines` found, in any of its lines. A new object for each would cost. */
export const stepped = {
  /** The bits that now overflow. */
  overflowing: 0,
  /** The bits whose overflowing is not as it was two steps before. */
  changed: 0,
};

/**
 * The step itself, for lines `first` up to `end` of one strip, 32 cells at a time. It reads the
 * plane `fours`, and writes the other one. Cells that gain an item become native; `claims` covers
 * the other case.
 *
 * Each `| 0` spares the compiler an overflow check.
 */
export function stepLines(
  words: Int32Array,
  layout: Layout,
  fours: number,
  strip: number,
  first: number,
  end: number,
): void {
  const nextFours = (FOURS_EVEN + FOURS_ODD - fours) | 0;
  const stripWords = layout.stripWords | 0;
  const westWall = layout.westWall(strip) | 0;
  const eastWall = layout.eastWall(strip) | 0;
  const walls = westWall | eastWall;
  const inside = layout.inside(strip) | 0;
  const stop = layout.at(strip, end) | 0;
  let at = layout.at(strip, first) | 0;

  let here = words[at + fours];
  let north = first === 0 ? here : words[at + fours - LINE];
  if (end === layout.lines) words[stop + fours] = words[stop + fours - LINE];

  let overflowing = 0;
  let changed = 0;
  for (; at < stop; at = (at + LINE) | 0) {
    const source = (at + fours) | 0;
    const south = words[(source + LINE) | 0];
    let west = (here << 1) | (words[(source - stripWords) | 0] >>> 31);
    let east = (here >>> 1) | (words[(source + stripWords) | 0] << 31);
    if (walls !== 0) {
      west = (west & inside) | (here & westWall);
      east |= here & eastWall;
    }

    // Three full adders sum the four neighbours and what the cell keeps.
    const vertical = north ^ south;
    const sum = vertical ^ west;
    const carry = (north & south) | (vertical & west);
    words[(at + FOREIGN) | 0] &= ~(sum | carry | east);

    const ones = words[at + ONES] & ~here;
    const gained = sum ^ east;
    const secondCarry = (sum & east) | (gained & ones);
    words[at + ONES] = gained ^ ones;

    const twos = words[(at + TWOS) | 0] & ~here;
    const carried = carry ^ secondCarry;
    const full = (carry & secondCarry) | (carried & twos);
    words[(at + TWOS) | 0] = carried ^ twos;
    const target = (at + nextFours) | 0;
    changed |= words[target] ^ full;
    words[target] = full;

    overflowing |= full;
    north = here;
    here = south;
  }
  stepped.overflowing = overflowing;
  stepped.changed = changed;
}

/** The cells of a line that are next to an overflowing cell of one side. Walls claim nothing. */
export function claims(
  words: Int32Array,
  layout: Layout,
  fours: number,
  strip: number,
  line: number,
  side: 'native' | 'foreign',
): number {
  const flip = side === 'native' ? -1 : 0;
  const givers = (at: number): number => words[at + fours] & (words[at + FOREIGN] ^ flip);
  const at = layout.at(strip, line);
  const here = givers(at);
  const north = givers(at - LINE);
  const south = line === layout.lines - 1 ? 0 : givers(at + LINE);
  const west = (here << 1) | (givers(at - layout.stripWords) >>> 31);
  const east = (here >>> 1) | (givers(at + layout.stripWords) << 31);
  return (north | south | west | east) & layout.inside(strip);
}
