import { type Layout, TILE_LINES } from './layout';

/** The tiles that the next step has to visit. All the others are known not to change. */
export class AwakeTiles {
  /** Tile numbers; the first `count` are awake. */
  list: number[] = [];
  count: number;
  private waking: number[] = [];
  private wakingCount = 0;
  private round = 1;
  /** For each tile, the last round in which it was woken. */
  private readonly wokenIn: number[] = [];

  constructor(private readonly layout: Layout) {
    this.count = layout.strips * layout.tilesPerStrip;
    for (let tile = 0; tile < this.count; tile++) {
      this.list.push(tile);
      this.waking.push(0);
      this.wokenIn.push(0);
    }
  }

  strip(tile: number): number {
    return (tile / this.layout.tilesPerStrip) | 0;
  }

  firstLine(tile: number, strip: number): number {
    return (tile - strip * this.layout.tilesPerStrip) * TILE_LINES;
  }

  endLine(firstLine: number): number {
    return Math.min(firstLine + TILE_LINES, this.layout.lines);
  }

  /** Adds a tile to the next round. */
  wake(tile: number): void {
    if (this.wokenIn[tile] === this.round) return;
    this.wokenIn[tile] = this.round;
    this.waking[this.wakingCount++] = tile;
  }

  nextRound(): void {
    const { list } = this;
    this.list = this.waking;
    this.count = this.wakingCount;
    this.waking = list;
    this.wakingCount = 0;
    this.round++;
  }
}
