import { FOREIGN, type Layout, LINE, ONES, otherFours, TWOS } from './layout';
import { worktop as words } from './worktop';

/** What the latest call of `stepLines` found, in any of its lines. A new object for each would cost. */
export const stepped = {
  /** The bits that now overflow. */
  overflowing: 0,
  /** The bits whose overflowing is not as it was two steps before. */
  changed: 0,
};

/**
 * The step itself, for lines `first` up to `end` of one strip, 32 cells at a time. It reads the
 * plane `fours`, and writes the other one. Cells that gain an item become native; signs.ts covers
 * the other case.
 */
export function stepLines(
  layout: Layout,
  fours: number,
  strip: number,
  first: number,
  end: number,
  mayBeForeign = true,
): void {
  const { lines, strips, stripWords } = layout;
  const start = layout.at(strip, first);
  const stop = layout.at(strip, end);
  // A wall hands an item back by mirroring the cell beside it.
  if (first === 0) words[start + fours - LINE] = words[start + fours];
  if (end === lines) words[stop + fours] = words[stop + fours - LINE];
  if (strip === 0) mirror(start + fours, stop, layout.westWall(strip), -stripWords, 1 << 31);
  if (strip === strips - 1) mirror(start + fours, stop, layout.eastWall(strip), stripWords, 1);
  addItems(start, stop, fours, stripWords, layout.inside(strip), mayBeForeign);
}

/** Copies the bit `cell` of each line to the bit `image` of the guard that is `across` from it. */
function mirror(start: number, stop: number, cell: number, across: number, image: number): void {
  for (let at = start; at < stop; at += LINE) words[at + across] = words[at] & cell ? image : 0;
}

/** Each `| 0` spares the compiler an overflow check. */
function addItems(
  start: number,
  stop: number,
  fours: number,
  stripWords: number,
  inside: number,
  mayBeForeign: boolean,
): void {
  const nextFours = otherFours(fours);
  const lastCell = inside ^ (inside >>> 1);
  let north = words[start + fours - LINE];
  let here = words[start + fours];
  let overflowing = 0;
  let changed = 0;
  for (let at = start; at < stop; at = (at + LINE) | 0) {
    const source = (at + fours) | 0;
    const south = words[(source + LINE) | 0];
    const west = ((here << 1) & inside) | (words[(source - stripWords) | 0] >>> 31);
    // Multiplying moves the next strip's first bit to this strip's last cell.
    const east = (here >>> 1) | Math.imul(words[(source + stripWords) | 0], lastCell);

    // Three full adders sum the four neighbours and what the cell keeps.
    const vertical = north ^ south;
    const sum = vertical ^ west;
    const carry = (north & south) | (vertical & west);
    if (mayBeForeign) words[(at + FOREIGN) | 0] &= ~(sum | carry | east);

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
