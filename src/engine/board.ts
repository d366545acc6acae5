import { type Cell, cellAt, type FlatGrid } from './grid';
import { FOREIGN, BitLayout, LINE, ONES, TWOS } from './layout';
import {
  countFrame,
  type FrameCounts,
  pack,
  type Packed,
  type Sign,
  swapSides,
  unpack,
} from './packing';
import { overflowingSides, computeNextSigns } from './signs';
import { Stepper } from './stepper';
import { copySharedBufferTo, loadIntoSharedBuffer, sharedBuffer as words } from './shared-buffer';

/** How many times more a step costs while cells of both signs overflow. */
const TWO_SIDED_COST = 6;

/**
 * One frame in packed form (see layout.ts), which `step` turns into the next in place.
 *
 * Once the overflowing cells share a sign they always will, so that sign becomes the board's `sign`
 * and a step only has to clear FOREIGN bits. Until then, the signs of each frame are worked out one
 * step ahead.
 */
export class Board {
  readonly rows: number;
  readonly columns: number;
  sign: Sign;
  overflowing = false;
  /** The first cell that the next step would give both signs. Such a board cannot step. */
  contested: Cell | undefined = undefined;

  /** Where the words are kept while another board is loaded (see shared-buffer.ts). */
  private readonly ownWords: Int32Array;
  private readonly stepper: Stepper;
  /** While both signs overflow: word positions, each followed by its next FOREIGN bits. */
  private nextSigns: number[] | undefined = undefined;
  /** Before this word, no cell is foreign. */
  private firstForeign = FOREIGN;
  /** The line at which `equals` last found a difference. It is likely to differ again. */
  private lastDifference = 0;
  private lastDifferenceTile = 0;

  static of(grid: FlatGrid): Board {
    const layout = new BitLayout(grid);
    return new Board(pack(grid, layout), layout);
  }

  /** Takes over the words of `packed`. */
  constructor(
    packed: Packed,
    readonly layout = new BitLayout(packed),
  ) {
    this.rows = packed.rows;
    this.columns = packed.columns;
    this.ownWords = packed.words;
    this.sign = packed.sign;
    this.stepper = new Stepper(layout, packed.fours);
    loadIntoSharedBuffer(this.ownWords);
    this.prepareSigns();
  }

  /** Takes one step, and returns roughly what it cost in lines stepped. */
  step(): number {
    const { stepper, nextSigns } = this;
    loadIntoSharedBuffer(this.ownWords);
    const cost = stepper.sweeping
      ? stepper.sweep(!this.takenOver)
      : stepper.stepAwakeTiles(!nextSigns);
    this.overflowing = stepper.overflowing;
    if (!nextSigns) return cost;

    for (let i = 0; i < nextSigns.length; i += 2) words[nextSigns[i] + FOREIGN] = nextSigns[i + 1];
    this.prepareSigns();
    return cost * TWO_SIDED_COST;
  }

  /** Whether all non-empty cells share a sign. Only asked of a board that is overflowing. */
  get takenOver(): boolean {
    if (this.nextSigns) return false;
    loadIntoSharedBuffer(this.ownWords);
    const end = this.layout.words;
    while (this.firstForeign < end && words[this.firstForeign] === 0) this.firstForeign += LINE;
    return this.firstForeign >= end;
  }

  /** Whether this is the same frame as another of the same run. */
  equals(other: Packed): boolean {
    if (other.sign !== this.sign) return false;
    const { layout, stepper } = this;
    loadIntoSharedBuffer(this.ownWords);
    // A run calls this at every step. Trying one likely line first avoids bringing every periodic
    // tile up to date, which would cost as much as stepping them.
    stepper.catchUp(this.lastDifferenceTile);
    if (this.differsAt(this.lastDifference, other)) return false;
    stepper.catchUpAll();
    for (let strip = 0; strip < layout.strips; strip++) {
      for (let line = 0; line < layout.lines; line++) {
        const at = layout.at(strip, line);
        if (!this.differsAt(at, other)) continue;
        this.lastDifference = at;
        this.lastDifferenceTile = stepper.tiles.findTile(strip, line);
        return false;
      }
    }
    return true;
  }

  snapshot(buffer: Int32Array = new Int32Array(this.layout.words)): Packed {
    return { ...this.currentFrame(), words: copySharedBufferTo(buffer) };
  }

  toGrid(): FlatGrid {
    return unpack(this.currentFrame(), this.layout);
  }

  counts(): FrameCounts {
    return countFrame(this.currentFrame(), this.layout);
  }

  /** A view of the shared buffer, fully up to date. It is valid until any board is next used. */
  private currentFrame(): Packed {
    const { rows, columns, sign, stepper } = this;
    loadIntoSharedBuffer(this.ownWords);
    stepper.catchUpAll();
    return { rows, columns, words, sign, fours: stepper.fours };
  }

  private differsAt(at: number, other: Packed): boolean {
    return (
      words[at + this.stepper.fours] !== other.words[at + other.fours] ||
      words[at + ONES] !== other.words[at + ONES] ||
      words[at + TWOS] !== other.words[at + TWOS] ||
      words[at + FOREIGN] !== other.words[at + FOREIGN]
    );
  }

  /** Finds which signs overflow, and gets the board ready for a step with those signs. */
  private prepareSigns(): void {
    const { layout } = this;
    const { tiles, fours } = this.stepper;
    const sides = overflowingSides(layout, tiles, fours);
    this.overflowing = sides !== 'none';
    this.nextSigns = undefined;
    if (sides === 'both') {
      const { nextSigns, contested } = computeNextSigns(layout, tiles, fours);
      this.nextSigns = nextSigns;
      if (contested < Infinity) this.contested = cellAt(this, contested);
    } else if (sides === 'foreign') {
      swapSides(this.currentFrame(), layout);
      this.sign = this.sign > 0 ? -1 : 1;
    }
  }
}
