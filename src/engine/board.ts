import { type Cell, cellAt, type FlatGrid } from './grid';
import { FOREIGN, FOURS_EVEN, FOURS_ODD, Layout, LINE, ONES, TWOS } from './layout';
import {
  type Census,
  census,
  copyOf,
  pack,
  type Packed,
  type Sign,
  swapSides,
  unpack,
} from './packing';
import { claims, stepLines, stepped } from './step';
import { Tiles } from './tiles';

/** The cost of visiting a tile at all, in lines stepped. */
const TILE_OVERHEAD = 4;
/** How many times dearer a line is while both signs overflow. */
const TWO_SIDED_COST = 6;

/**
 * One frame, which `step` turns into the next in place.
 *
 * Once the overflowing cells share a sign they always will, so that sign is made the board's own
 * and a step only has to clear FOREIGN bits. Until then, each frame's signs are worked out ahead.
 */
export class Board implements Packed {
  readonly rows: number;
  readonly columns: number;
  readonly words: Int32Array;
  sign: Sign;
  fours: number;
  overflowing = false;
  /** The first cell that the next step would give both signs. Such a board cannot step. */
  contested: Cell | undefined = undefined;

  private readonly tiles: Tiles;
  /** For each tile, whether the plane that the next step writes may still hold old bits. */
  private readonly stale: boolean[];
  /** For each tile, the FOURS plane of the frame that its ONES and TWOS belong to. */
  private readonly phases: number[];
  /** While both signs overflow: word positions, each followed by its next FOREIGN bits. */
  private nextSigns: number[] | undefined = undefined;
  /** Before this word, no cell is foreign. */
  private firstForeign = FOREIGN;
  /** The line that last told this board from another, and so the first to compare. */
  private telltale = 0;
  private telltaleTile = 0;

  static of(grid: FlatGrid): Board {
    const layout = new Layout(grid);
    return new Board(pack(grid, layout), layout);
  }

  /** Takes over the words of `packed`. */
  constructor(
    packed: Packed,
    private readonly layout = new Layout(packed),
  ) {
    this.rows = packed.rows;
    this.columns = packed.columns;
    this.words = packed.words;
    this.sign = packed.sign;
    this.fours = packed.fours;
    this.tiles = new Tiles(layout);
    this.stale = this.tiles.awake.map(() => true);
    this.phases = this.tiles.awake.map(() => this.fours);
    this.surveySigns();
  }

  /** Takes one step, and returns roughly what it cost in lines stepped. */
  step(): number {
    const { words, tiles, nextSigns } = this;
    let cost = TILE_OVERHEAD;
    this.overflowing = tiles.beating > 0;
    for (let i = 0; i < tiles.count; i++) cost += this.stepTile(tiles.awake[i]);
    tiles.nextRound();
    this.fours = FOURS_EVEN + FOURS_ODD - this.fours;
    while (tiles.roused.length > 0) this.catchUp(tiles.roused.pop() ?? 0);
    if (!nextSigns) return cost;

    for (let i = 0; i < nextSigns.length; i += 2) words[nextSigns[i] + FOREIGN] = nextSigns[i + 1];
    this.surveySigns();
    return cost * TWO_SIDED_COST;
  }

  /** Whether all non-empty cells share a sign. Only asked of a board that is overflowing. */
  get takenOver(): boolean {
    if (this.nextSigns) return false;
    const { words } = this;
    while (this.firstForeign < words.length && words[this.firstForeign] === 0) {
      this.firstForeign += LINE;
    }
    return this.firstForeign >= words.length;
  }

  /** Whether this is the same frame as another of the same run. */
  equals(other: Packed): boolean {
    if (other.sign !== this.sign) return false;
    if (other instanceof Board) other.catchUpAll();
    // This is asked at every step of a run, and must not undo the saving of sleep.
    if (this.tiles.isBeating(this.telltaleTile)) this.catchUp(this.telltaleTile);
    if (this.differsAt(this.telltale, other)) return false;
    this.catchUpAll();
    const { layout } = this;
    for (let strip = 0; strip < layout.strips; strip++) {
      for (let line = 0; line < layout.lines; line++) {
        const at = layout.at(strip, line);
        if (!this.differsAt(at, other)) continue;
        this.telltale = at;
        this.telltaleTile = this.tiles.holding(strip, line);
        return false;
      }
    }
    return true;
  }

  snapshot(buffer?: Int32Array): Packed {
    return copyOf(this.catchUpAll(), buffer);
  }

  toGrid(): FlatGrid {
    return unpack(this.catchUpAll(), this.layout);
  }

  census(): Census {
    return census(this.catchUpAll(), this.layout);
  }

  private stepTile(tile: number): number {
    const { words, layout, tiles } = this;
    const nextFours = FOURS_EVEN + FOURS_ODD - this.fours;
    const strip = tiles.strip(tile);
    const first = tiles.firstLine(tile, strip);
    const end = tiles.endLine(first);
    const top = layout.at(strip, first) + nextFours;
    const bottom = layout.at(strip, end - 1) + nextFours;
    const oldTop = words[top];
    const oldBottom = words[bottom];
    stepLines(words, layout, this.fours, strip, first, end);
    const { overflowing, changed } = stepped;
    this.phases[tile] = nextFours;

    if (overflowing !== 0 && changed === 0 && !this.nextSigns) tiles.keptBeat(tile);
    else tiles.lostBeat(tile);
    // A tile that has just come to rest may still be fed by a beating one, which wakes nobody.
    if ((overflowing | changed) !== 0 || this.stale[tile]) tiles.wake(tile);
    this.stale[tile] = overflowing !== 0;
    if (overflowing !== 0) this.overflowing = true;

    if (first > 0) this.cross(tile - 1, words[top], words[top] ^ oldTop);
    if (end < layout.lines) this.cross(tile + 1, words[bottom], words[bottom] ^ oldBottom);
    if (strip > 0) this.cross(tile - layout.tilesPerStrip, overflowing & 1, changed & 1);
    if (strip < layout.strips - 1) {
      this.cross(tile + layout.tilesPerStrip, overflowing >>> 31, changed >>> 31);
    }
    return end - first + TILE_OVERHEAD;
  }

  /** Tells a tile of the cells just across its border. */
  private cross(tile: number, overflowing: number, changed: number): void {
    if (changed !== 0) this.tiles.lostBeat(tile);
    if (overflowing !== 0) this.tiles.wake(tile);
  }

  /** A beating tile has both its FOURS planes right, but its other counts may be a step behind. */
  private catchUp(tile: number): void {
    const { tiles, phases, fours } = this;
    if (phases[tile] === fours) return;
    const strip = tiles.strip(tile);
    const first = tiles.firstLine(tile, strip);
    stepLines(this.words, this.layout, phases[tile], strip, first, tiles.endLine(first));
    phases[tile] = fours;
  }

  /** Makes every word right, for reading. */
  private catchUpAll(): this {
    const { tiles } = this;
    for (let tile = 0; tiles.beating > 0 && tile < tiles.total; tile++) {
      if (tiles.isBeating(tile)) this.catchUp(tile);
    }
    return this;
  }

  private differsAt(at: number, other: Packed): boolean {
    const { words } = this;
    return (
      words[at + this.fours] !== other.words[at + other.fours] ||
      words[at + ONES] !== other.words[at + ONES] ||
      words[at + TWOS] !== other.words[at + TWOS] ||
      words[at + FOREIGN] !== other.words[at + FOREIGN]
    );
  }

  private surveySigns(): void {
    const { words, layout, fours } = this;
    let [native, foreign] = [0, 0];
    this.forEachAwakeLine((strip, line) => {
      const at = layout.at(strip, line);
      native |= words[at + fours] & ~words[at + FOREIGN];
      foreign |= words[at + fours] & words[at + FOREIGN];
    });
    this.overflowing = (native | foreign) !== 0;
    this.nextSigns = native !== 0 && foreign !== 0 ? this.settleClaims() : undefined;
    if (native === 0 && foreign !== 0) {
      swapSides(this, layout);
      this.sign = this.sign > 0 ? -1 : 1;
    }
  }

  private settleClaims(): number[] {
    const { words, layout, fours } = this;
    const nextSigns: number[] = [];
    let firstContested = Infinity;
    this.forEachAwakeLine((strip, line) => {
      const at = layout.at(strip, line);
      const native = claims(words, layout, fours, strip, line, 'native');
      const foreign = claims(words, layout, fours, strip, line, 'foreign');
      const leaving = words[at + FOREIGN] & words[at + fours];
      if ((foreign | leaving) === 0) return;
      nextSigns.push(at, (words[at + FOREIGN] & ~leaving & ~native) | foreign);

      const both = native & foreign;
      if (both === 0) return;
      const lowestBit = 31 - Math.clz32(both & -both);
      const index = layout.index(strip, line) + lowestBit * layout.bitStride;
      firstContested = Math.min(firstContested, index);
    });
    if (firstContested < Infinity) this.contested = cellAt(this, firstContested);
    return nextSigns;
  }

  private forEachAwakeLine(visit: (strip: number, line: number) => void): void {
    const { tiles } = this;
    for (let i = 0; i < tiles.count; i++) {
      const strip = tiles.strip(tiles.awake[i]);
      const first = tiles.firstLine(tiles.awake[i], strip);
      for (let line = first, end = tiles.endLine(first); line < end; line++) visit(strip, line);
    }
  }
}
