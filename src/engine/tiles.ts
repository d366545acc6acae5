import { type Layout, TILE_LINES } from './layout';

/**
 * Once the overflows in and around a tile have come round every two steps for this long, so does
 * all else in it: any cell that was gaining items would by now have broken the pattern.
 */
const STEPS_TO_PROVE_A_BEAT = 12;

/**
 * The tiles that the next step has to visit. Each of the others is asleep: either at rest, or
 * beating, which is to say overflowing just as it did two steps before.
 */
export class Tiles {
  readonly total: number;
  /** Tile numbers; the first `count` are awake. */
  awake: number[] = [];
  count: number;
  /** How many are beating. */
  beating = 0;
  /** The tiles that were beating until this round disturbed them. */
  readonly roused: number[] = [];

  private waking: number[] = [];
  private wakingCount = 0;
  private round = 1;
  /** For each tile, the last round in which it was woken. */
  private readonly wokenIn: number[] = [];
  /** For each tile, how many steps running it has kept the beat. */
  private readonly beats: number[] = [];

  constructor(private readonly layout: Layout) {
    this.count = this.total = layout.strips * layout.tilesPerStrip;
    for (let tile = 0; tile < this.total; tile++) {
      this.awake.push(tile);
      this.waking.push(0);
      this.wokenIn.push(0);
      this.beats.push(0);
    }
  }

  strip(tile: number): number {
    return (tile / this.layout.tilesPerStrip) | 0;
  }

  holding(strip: number, line: number): number {
    return strip * this.layout.tilesPerStrip + Math.floor(line / TILE_LINES);
  }

  firstLine(tile: number, strip: number): number {
    return (tile - strip * this.layout.tilesPerStrip) * TILE_LINES;
  }

  endLine(firstLine: number): number {
    return Math.min(firstLine + TILE_LINES, this.layout.lines);
  }

  forEachAwakeLine(visit: (strip: number, line: number) => void): void {
    for (let i = 0; i < this.count; i++) {
      const strip = this.strip(this.awake[i]);
      const first = this.firstLine(this.awake[i], strip);
      for (let line = first, end = this.endLine(first); line < end; line++) visit(strip, line);
    }
  }

  isBeating(tile: number): boolean {
    return this.beats[tile] >= STEPS_TO_PROVE_A_BEAT;
  }

  /** A tile has overflowed as it did two steps before. */
  keptBeat(tile: number): void {
    if (++this.beats[tile] === STEPS_TO_PROVE_A_BEAT) this.beating++;
  }

  /** Something in or next to a tile is not as it was two steps before. */
  lostBeat(tile: number): void {
    const wasBeating = this.isBeating(tile);
    this.beats[tile] = 0;
    if (!wasBeating) return;
    this.beating--;
    this.roused.push(tile);
    this.wake(tile);
  }

  /** Adds a tile to the next round, unless its beat tells what that would do. */
  wake(tile: number): void {
    if (this.wokenIn[tile] === this.round || this.isBeating(tile)) return;
    this.wokenIn[tile] = this.round;
    this.waking[this.wakingCount++] = tile;
  }

  nextRound(): void {
    const { awake } = this;
    this.awake = this.waking;
    this.count = this.wakingCount;
    this.waking = awake;
    this.wakingCount = 0;
    this.round++;
  }
}
