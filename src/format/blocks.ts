/** Notices when breaks cut the rows into blocks of one height, which are several grids. */
export class Blocks {
  private height = 0;
  private lastRow = 0;
  private equal = true;
  private second?: number;

  startAt(row: number, offset: number): void {
    this.second ??= offset;
    this.height ||= row;
    this.equal &&= row - this.lastRow === this.height;
    this.lastRow = row;
  }

  /** Where the second block starts in the text, if the blocks are several grids. */
  secondOfEquals(rows: number): number | undefined {
    const equal = this.equal && rows - this.lastRow === this.height;
    return equal && this.height > 1 ? this.second : undefined;
  }
}
