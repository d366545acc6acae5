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

/** How many times dearer a line is while both signs overflow. */
const TWO_SIDED_COST = 6;

/**
 * One frame, which `step` turns into the next in place.
 *
 * Once the overflowing cells share a sign they always will, so that sign is made the board's own
 * and a step only has to clear FOREIGN bits. Until then, each frame's signs are worked out ahead.
 */
export class Board {
  readonly rows: number;
  readonly columns: number;
  sign: Sign;
  overflowing = false;
  /** The first cell that the next step would give both signs. Such a board cannot step. */
  contested: Cell | undefined = undefined;

  /** Where the words are kept while another board has the worktop. */
  private readonly ownWords: Int32Array;
  private readonly stepper: Stepper;
  /** While both signs overflow: word positions, each followed by its next FOREIGN bits. */
  private nextSigns: number[] | undefined = undefined;
  /** Before this word, no cell is foreign. */
  private firstForeign = FOREIGN;
  /** The line that last told this board from another, and so the first to compare. */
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
    // This is asked at every step of a run, and must not undo the saving of sleep.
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

  /** This frame with every word right, until any board is next used. */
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
