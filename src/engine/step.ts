// The inner loops, which apply one step to a block of the shared buffer. layout.ts has the picture.
import { type Block, FOREIGN, type BitLayout, LINE, ONES, otherFours, TWOS } from './layout';
import { sharedBuffer as words } from './shared-buffer';

/** With fewer lines than this, a loop down each strip would spend its time starting. */
const SHORT_STRIP = 16;

/**
 * The results of the latest `stepBlock`, ORed over all its words. One object is reused, because
 * allocating one for each call is slower.
 */
export const stepped = {
  /** The bits that now overflow. */
  overflowing: 0,
  /** The bits that differ from two steps before. */
  changed: 0,
};

/**
 * The step itself, 32 cells at a time. It reads the plane `fours`, and writes the other one. Cells
 * that gain an item become native; signs.ts covers the other case.
 */
export function stepBlock(
  layout: BitLayout,
  block: Block,
  fours: number,
  mayBeForeign = true,
): void {
  const { firstStrip, endStrip, firstLine, endLine } = block;
  stepped.overflowing = stepped.changed = 0;
  let strip = firstStrip;
  if (endLine - firstLine < Math.min(endStrip - firstStrip, SHORT_STRIP)) {
    strip = endStrip - 1;
    for (let line = firstLine; line < endLine; line++) {
      stepAlong(layout, line, firstStrip, strip, fours, mayBeForeign);
    }
  }
  for (; strip < endStrip; strip++) {
    mirrorWalls(layout, strip, firstLine, endLine, fours);
    stepDown(layout, strip, firstLine, endLine, fours, mayBeForeign);
  }
}

/**
 * Copies the edge cells into the guards, so that an edge cell that overflows gets an item back from
 * its wall.
 */
function mirrorWalls(
  layout: BitLayout,
  strip: number,
  first: number,
  end: number,
  fours: number,
): void {
  const { lines, strips, stripWords } = layout;
  const start = layout.at(strip, first) + fours;
  const stop = layout.at(strip, end) + fours;
  if (first === 0) words[start - LINE] = words[start];
  if (end === lines) words[stop] = words[stop - LINE];
  if (strip === 0) mirror(start, stop, layout.westWall(strip), -stripWords, 1 << 31);
  if (strip === strips - 1) mirror(start, stop, layout.eastWall(strip), stripWords, 1);
}

/** Copies the bit `cell` of each line to the bit `image` of the guard that is `across` from it. */
function mirror(start: number, stop: number, cell: number, across: number, image: number): void {
  for (let at = start; at < stop; at += LINE) words[at + across] = words[at] & cell ? image : 0;
}

/** Lines `first` up to `end` of one strip. Each `| 0` spares the compiler an overflow check. */
function stepDown(
  layout: BitLayout,
  strip: number,
  first: number,
  end: number,
  fours: number,
  mayBeForeign: boolean,
): void {
  const { stripWords } = layout;
  const start = layout.at(strip, first);
  const stop = layout.at(strip, end);
  const inside = layout.inside(strip);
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
    const full = addItems(at, here, north, south, west, east, mayBeForeign);
    const target = (at + nextFours) | 0;
    changed |= words[target] ^ full;
    words[target] = full;
    overflowing |= full;
    north = here;
    here = south;
  }
  stepped.overflowing |= overflowing;
  stepped.changed |= changed;
}

/** Strips `first` up to `end` of one line. It knows every wall but the east one. */
function stepAlong(
  layout: BitLayout,
  line: number,
  first: number,
  end: number,
  fours: number,
  mayBeForeign: boolean,
): void {
  const { stripWords } = layout;
  const nextFours = otherFours(fours);
  const start = layout.at(first, line);
  const stop = layout.at(end, line);
  const toNorth = line === 0 ? 0 : -LINE;
  const toSouth = line === layout.lines - 1 ? 0 : LINE;
  let here = words[start + fours];
  let before = first === 0 ? here << 31 : words[start + fours - stripWords];
  let overflowing = 0;
  let changed = 0;
  for (let at = start; at < stop; at = (at + stripWords) | 0) {
    const source = (at + fours) | 0;
    const after = words[(source + stripWords) | 0];
    const north = words[(source + toNorth) | 0];
    const south = words[(source + toSouth) | 0];
    const west = (here << 1) | (before >>> 31);
    const east = (here >>> 1) | (after << 31);
    const full = addItems(at, here, north, south, west, east, mayBeForeign);
    const target = (at + nextFours) | 0;
    changed |= words[target] ^ full;
    words[target] = full;
    overflowing |= full;
    before = here;
    here = after;
  }
  stepped.overflowing |= overflowing;
  stepped.changed |= changed;
}

/**
 * Three full adders sum the four neighbours and what each cell keeps. The loops take the next FOURS
 * from here and gather it themselves: writing to `stepped` for every word is slower.
 */
function addItems(
  at: number,
  here: number,
  north: number,
  south: number,
  west: number,
  east: number,
  mayBeForeign: boolean,
): number {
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
  words[(at + TWOS) | 0] = carried ^ twos;
  return (carry & secondCarry) | (carried & twos);
}
