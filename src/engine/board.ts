import { type Cell, cellAt, type FlatGrid } from './grid';
import { FOREIGN, Layout, LINE, ONES, TWOS } from './layout';
import { type Census, census, pack, type Packed, type Sign, swapSides, unpack } from './packing';
import { overflowingSides, settleClaims } from './signs';
import { Stepper } from './stepper';
import { copyWorktopTo, layOut, worktop as words } from './worktop';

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
  private readonly home: Int32Array;
  private readonly stepper: Stepper;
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
    readonly layout = new Layout(packed),
  ) {
    this.rows = packed.rows;
    this.columns = packed.columns;
    this.home = packed.words;
    this.sign = packed.sign;
    this.stepper = new Stepper(layout, packed.fours);
    layOut(this.home);
    this.surveySigns();
  }

  /** Takes one step, and returns roughly what it cost in lines stepped. */
  step(): number {
    const { stepper, nextSigns } = this;
    layOut(this.home);
    const cost = stepper.sweeping
      ? stepper.sweep(!this.takenOver)
      : stepper.stepAwakeTiles(!nextSigns);
    this.overflowing = stepper.overflowing;
    if (!nextSigns) return cost;

    for (let i = 0; i < nextSigns.length; i += 2) words[nextSigns[i] + FOREIGN] = nextSigns[i + 1];
    this.surveySigns();
    return cost * TWO_SIDED_COST;
  }

  /** Whether all non-empty cells share a sign. Only asked of a board that is overflowing. */
  get takenOver(): boolean {
    if (this.nextSigns) return false;
    layOut(this.home);
    const end = this.layout.words;
    while (this.firstForeign < end && words[this.firstForeign] === 0) this.firstForeign += LINE;
    return this.firstForeign >= end;
  }

  /** Whether this is the same frame as another of the same run. */
  equals(other: Packed): boolean {
    if (other.sign !== this.sign) return false;
    const { layout, stepper } = this;
    layOut(this.home);
    // This is asked at every step of a run, and must not undo the saving of sleep.
    stepper.catchUp(this.telltaleTile);
    if (this.differsAt(this.telltale, other)) return false;
    stepper.catchUpAll();
    for (let strip = 0; strip < layout.strips; strip++) {
      for (let line = 0; line < layout.lines; line++) {
        const at = layout.at(strip, line);
        if (!this.differsAt(at, other)) continue;
        this.telltale = at;
        this.telltaleTile = stepper.tiles.holding(strip, line);
        return false;
      }
    }
    return true;
  }

  snapshot(buffer: Int32Array = new Int32Array(this.layout.words)): Packed {
    return { ...this.onWorktop(), words: copyWorktopTo(buffer) };
  }

  toGrid(): FlatGrid {
    return unpack(this.onWorktop(), this.layout);
  }

  census(): Census {
    return census(this.onWorktop(), this.layout);
  }

  /** This frame with every word right, until any board is next used. */
  private onWorktop(): Packed {
    const { rows, columns, sign, stepper } = this;
    layOut(this.home);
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

  private surveySigns(): void {
    const { layout } = this;
    const { tiles, fours } = this.stepper;
    const sides = overflowingSides(layout, tiles, fours);
    this.overflowing = sides !== 'none';
    this.nextSigns = undefined;
    if (sides === 'both') {
      const { nextSigns, contested } = settleClaims(layout, tiles, fours);
      this.nextSigns = nextSigns;
      if (contested < Infinity) this.contested = cellAt(this, contested);
    } else if (sides === 'foreign') {
      swapSides(this.onWorktop(), layout);
      this.sign = this.sign > 0 ? -1 : 1;
    }
  }
}
