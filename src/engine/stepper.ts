import { type Block, type BitLayout, otherFours } from './layout';
import { stepBlock, stepped } from './step';
import { Tiles } from './tiles';
import { sharedBuffer as words } from './shared-buffer';

/** In lines stepped: the cost of keeping track of a tile. */
const TILE_OVERHEAD = 14;
/** How many steps sweep the whole board before its tiles are looked at again. */
const SWEEPS = 11;

/**
 * Chooses which parts of the board in the shared buffer to step. Usually it visits only the tiles
 * that are awake. When so many tiles keep changing that tracking them costs more than it saves, it
 * sweeps instead: it steps the whole board for a few steps, and tracks nothing.
 */
export class Stepper {
  readonly tiles: Tiles;
  /** Whether the latest step left any cell overflowing. */
  overflowing = false;

  private sweepsLeft = 0;
  private readonly whole: Block;
  private readonly sweepCost: number;
  /** For each tile, whether the plane that the next step writes may still hold old bits. */
  private readonly stale: boolean[];
  /** For each tile, the FOURS plane of the frame that its ONES and TWOS belong to. */
  private readonly phases: number[];

  /** @param fours Which of the two FOURS planes is the current frame's. */
  constructor(
    private readonly layout: BitLayout,
    public fours: number,
  ) {
    this.tiles = new Tiles(layout);
    const { strips, lines } = layout;
    this.whole = { firstStrip: 0, endStrip: strips, firstLine: 0, endLine: lines };
    this.sweepCost = strips * lines;
    this.stale = this.tiles.awake.map(() => true);
    this.phases = this.tiles.awake.map(() => fours);
  }

  /** Whether the next step is to be `sweep`, and not `stepAwakeTiles`. */
  get sweeping(): boolean {
    return this.sweepsLeft > 0;
  }

  /** Returns the cost, in lines stepped. */
  sweep(mayBeForeign: boolean): number {
    const { layout, fours } = this;
    stepBlock(layout, this.whole, fours, mayBeForeign);
    this.overflowing = stepped.overflowing !== 0;
    this.fours = otherFours(fours);
    this.sweepsLeft--;
    return this.sweepCost;
  }

  /** Returns the cost, in lines stepped. */
  stepAwakeTiles(mayBePeriodic: boolean): number {
    const { tiles } = this;
    let cost = TILE_OVERHEAD;
    let changingCost = 0;
    this.overflowing = tiles.periodic > 0;
    for (let i = 0; i < tiles.count; i++) {
      const tileCost = this.stepTile(tiles.awake[i], mayBePeriodic);
      cost += tileCost;
      if (stepped.changed !== 0) changingCost += tileCost;
    }
    if (changingCost > this.sweepCost) this.startSweeping();
    tiles.nextRound();
    this.fours = otherFours(this.fours);
    while (tiles.disturbed.length > 0) this.bringIntoPhase(tiles.disturbed.pop() ?? 0);
    return cost;
  }

  /** Brings a periodic tile up to date, so that its words can be read. */
  catchUp(tile: number): void {
    if (this.tiles.isPeriodic(tile)) this.bringIntoPhase(tile);
  }

  catchUpAll(): void {
    const { tiles } = this;
    for (let tile = 0; tiles.periodic > 0 && tile < tiles.total; tile++) this.catchUp(tile);
  }

  /** A sweep does not track tiles, so all of them must be awake when the sweeps end. */
  private startSweeping(): void {
    const { tiles } = this;
    this.sweepsLeft = SWEEPS;
    for (let tile = 0; tile < tiles.total; tile++) {
      tiles.recordChange(tile);
      tiles.wake(tile);
      this.stale[tile] = true;
    }
  }

  private stepTile(tile: number, mayBePeriodic: boolean): number {
    const { layout, tiles } = this;
    const nextFours = otherFours(this.fours);
    const block = tiles.blocks[tile];
    const { firstStrip, endStrip, firstLine, endLine } = block;
    const top = layout.at(firstStrip, firstLine) + nextFours;
    const bottom = layout.at(firstStrip, endLine - 1) + nextFours;
    const oldTop = words[top];
    const oldBottom = words[bottom];
    stepBlock(layout, block, this.fours);
    const { overflowing, changed } = stepped;
    this.phases[tile] = nextFours;

    if (overflowing !== 0 && changed === 0 && mayBePeriodic) tiles.recordRepeat(tile);
    else tiles.recordChange(tile);
    // A tile that has just stopped overflowing stays awake, since a periodic neighbour may still
    // give it items, and periodic tiles wake no others.
    if ((overflowing | changed) !== 0 || this.stale[tile]) tiles.wake(tile);
    this.stale[tile] = overflowing !== 0;
    if (overflowing !== 0) this.overflowing = true;

    if (firstLine > 0) this.notifyNeighbour(tile - 1, words[top], words[top] ^ oldTop);
    if (endLine < layout.lines) {
      this.notifyNeighbour(tile + 1, words[bottom], words[bottom] ^ oldBottom);
    }
    // In a tile of several strips, any one's edge counts. That only wakes a neighbour needlessly.
    if (firstStrip > 0) this.notifyNeighbour(tile - tiles.perStrip, overflowing & 1, changed & 1);
    if (endStrip < layout.strips) {
      this.notifyNeighbour(tile + tiles.perStrip, overflowing >>> 31, changed >>> 31);
    }
    return (endStrip - firstStrip) * (endLine - firstLine) + TILE_OVERHEAD;
  }

  /** Tells a tile whether the cells just across its border overflow, and whether that changed. */
  private notifyNeighbour(tile: number, overflowing: number, changed: number): void {
    if (changed !== 0) this.tiles.recordChange(tile);
    if (overflowing !== 0) this.tiles.wake(tile);
  }

  /** Both FOURS planes of a periodic tile are right, but its ONES and TWOS may be a step behind. */
  private bringIntoPhase(tile: number): void {
    const { tiles, phases, fours } = this;
    if (phases[tile] === fours) return;
    stepBlock(this.layout, tiles.blocks[tile], phases[tile]);
    phases[tile] = fours;
  }
}
