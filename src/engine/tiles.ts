import type { Block, BitLayout } from './layout';

/** A tile is this many lines of one strip. On a thin board it spans several strips instead. */
const TILE_LINES = 32;
/** Tiles are widened only on a board that has more than this many. Small tiles sleep sooner. */
const FEW_TILES = 64;

/**
 * Once the overflows in and around a tile have come round every two steps for this long, so does
 * all else in it: any cell that was gaining items would by now have broken the pattern.
 */
const REPEATS_UNTIL_PERIODIC = 12;

/**
 * Divides a board into tiles, and tracks which are awake: those that the next step has to visit. A
 * sleeping tile is either at rest, or periodic, which means that the same cells overflow in it as
 * two steps before.
 */
export class Tiles {
  readonly total: number;
  /** Each tile's place. They are numbered down the board, and then across. */
  readonly blocks: Block[] = [];
  readonly perStrip: number;
  /** Tile numbers; the first `count` are awake. */
  awake: number[] = [];
  count: number;
  /** How many tiles are periodic. */
  periodic = 0;
  /** The tiles that were periodic until something changed in this round. */
  readonly disturbed: number[] = [];

  /** In strips. */
  private readonly width: number;
  private waking: number[] = [];
  private wakingCount = 0;
  private round = 1;
  /** For each tile, the last round in which it was woken. */
  private readonly wokenIn: number[] = [];
  /** For each tile, for how many steps in a row it has overflowed as it did two steps before. */
  private readonly repeats: number[] = [];

  constructor({ lines, strips }: BitLayout) {
    this.width = Math.min(Math.floor(TILE_LINES / lines) || 1, Math.ceil(strips / FEW_TILES));
    this.perStrip = Math.ceil(lines / TILE_LINES);
    for (let firstStrip = 0; firstStrip < strips; firstStrip += this.width) {
      const endStrip = Math.min(firstStrip + this.width, strips);
      for (let firstLine = 0; firstLine < lines; firstLine += TILE_LINES) {
        const endLine = Math.min(firstLine + TILE_LINES, lines);
        this.awake.push(this.blocks.length);
        this.blocks.push({ firstStrip, endStrip, firstLine, endLine });
        this.waking.push(0);
        this.wokenIn.push(0);
        this.repeats.push(0);
      }
    }
    this.count = this.total = this.blocks.length;
  }

  findTile(strip: number, line: number): number {
    return Math.floor(strip / this.width) * this.perStrip + Math.floor(line / TILE_LINES);
  }

  forEachAwakeLine(visit: (strip: number, line: number) => void): void {
    for (let i = 0; i < this.count; i++) {
      const { firstStrip, endStrip, firstLine, endLine } = this.blocks[this.awake[i]];
      for (let strip = firstStrip; strip < endStrip; strip++) {
        for (let line = firstLine; line < endLine; line++) visit(strip, line);
      }
    }
  }

  isPeriodic(tile: number): boolean {
    return this.repeats[tile] >= REPEATS_UNTIL_PERIODIC;
  }

  /** A tile has overflowed as it did two steps before. */
  recordRepeat(tile: number): void {
    if (++this.repeats[tile] === REPEATS_UNTIL_PERIODIC) this.periodic++;
  }

  /** Something in or next to a tile is not as it was two steps before. */
  recordChange(tile: number): void {
    const wasBeating = this.isPeriodic(tile);
    this.repeats[tile] = 0;
    if (!wasBeating) return;
    this.periodic--;
    this.disturbed.push(tile);
    this.wake(tile);
  }

  /** Adds a tile to the next round, unless it is periodic and so needs no stepping. */
  wake(tile: number): void {
    if (this.wokenIn[tile] === this.round || this.isPeriodic(tile)) return;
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
