// Finds which signs overflow, and works out the signs after a step in which both do.
import { FOREIGN, type BitLayout, LINE } from './layout';
import type { Tiles } from './tiles';
import { sharedBuffer as words } from './shared-buffer';

type Side = 'native' | 'foreign';

interface NextSigns {
  /** Word positions, each followed by its next FOREIGN bits. */
  nextSigns: number[];
  /** The row-order index of the first cell that would get both signs, or Infinity. */
  contested: number;
}

export function overflowingSides(
  layout: BitLayout,
  tiles: Tiles,
  fours: number,
): Side | 'both' | 'none' {
  let [native, foreign] = [0, 0];
  tiles.forEachAwakeLine((strip, line) => {
    const at = layout.at(strip, line);
    native |= words[at + fours] & ~words[at + FOREIGN];
    foreign |= words[at + fours] & words[at + FOREIGN];
  });
  if (native === 0) return foreign === 0 ? 'none' : 'foreign';
  return foreign === 0 ? 'native' : 'both';
}

export function computeNextSigns(layout: BitLayout, tiles: Tiles, fours: number): NextSigns {
  const nextSigns: number[] = [];
  let contested = Infinity;
  tiles.forEachAwakeLine((strip, line) => {
    const at = layout.at(strip, line);
    const native = findReceivers('native', layout, fours, strip, line);
    const foreign = findReceivers('foreign', layout, fours, strip, line);
    const leaving = words[at + FOREIGN] & words[at + fours];
    if ((foreign | leaving) === 0) return;
    nextSigns.push(at, (words[at + FOREIGN] & ~leaving & ~native) | foreign);

    const both = native & foreign;
    if (both === 0) return;
    const lowestBit = 31 - Math.clz32(both & -both);
    contested = Math.min(contested, layout.index(strip, line) + lowestBit * layout.bitStride);
  });
  return { nextSigns, contested };
}

/** The cells of a line that get an item from a cell of `side`. A wall gives no sign. */
function findReceivers(
  side: Side,
  layout: BitLayout,
  fours: number,
  strip: number,
  line: number,
): number {
  const { lines, strips, stripWords } = layout;
  const flip = side === 'native' ? -1 : 0;
  const givers = (at: number): number => words[at + fours] & (words[at + FOREIGN] ^ flip);
  const at = layout.at(strip, line);
  const here = givers(at);
  const north = line > 0 ? givers(at - LINE) : 0;
  const south = line < lines - 1 ? givers(at + LINE) : 0;
  const west = (here << 1) | (strip > 0 ? givers(at - stripWords) >>> 31 : 0);
  const east = (here >>> 1) | (strip < strips - 1 ? givers(at + stripWords) << 31 : 0);
  return (north | south | west | east) & layout.inside(strip);
}
