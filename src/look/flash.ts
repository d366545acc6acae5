// Keeps a sequence of pictures from flashing, which can cause seizures (WCAG 2.3.1).

/** A sample is the mean of a square of the picture. This is the square's side, in CSS pixels. */
export const SAMPLE_SIDE = 4;

/**
 * WCAG 2.3.1 calls it a flash when relative luminance rises and falls by a tenth, over a quarter of
 * any field of 341×256 pixels. This field is a quarter of that one, so that a small board counts.
 */
const FLASH_CONTRAST = 0.1;
const FIELD = { width: Math.floor(170 / SAMPLE_SIDE), height: 128 / SAMPLE_SIDE };
/** Well under a quarter, since a sample's mean hides some of what single pixels do. */
const LARGE_AREA = (FIELD.width * FIELD.height) / 7;

/**
 * Each sample has a token bucket. It earns one reversal per pause and can save two, so it may
 * reverse six times in a second, which is three flashes.
 */
export const PAUSE_MS = 200;
const SAVED_REVERSALS = 2;
/** Early reversals this close in time count as one area. It is one flash at the fastest safe rate. */
const TOGETHER_MS = 1000 / 3;

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

/** WCAG's relative luminance, from 0 to 1. */
export function luminance(red: number, green: number, blue: number): number {
  return 0.2126 * LINEAR[red] + 0.7152 * LINEAR[green] + 0.0722 * LINEAR[blue];
}

/** A picture reduced to a level from 0 to 1 for each sample, row after row. */
export interface Thumbnail {
  width: number;
  height: number;
  levels: Float32Array;
}

/**
 * Takes an image with one pixel for each sample. An edit can swap blue for an equally light orange, and WCAG counts
 * a flash of red as well, so each sample's redness is laid out below the luminances.
 */
export function makeThumbnail({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}): Thumbnail {
  const count = width * height;
  const levels = new Float32Array(2 * count);
  for (let sample = 0, at = 0; sample < count; sample++, at += 4) {
    levels[sample] = luminance(data[at], data[at + 1], data[at + 2]);
    levels[count + sample] = Math.max(
      0,
      LINEAR[data[at]] - LINEAR[data[at + 1]] - LINEAR[data[at + 2]],
    );
  }
  return { width, height: 2 * height, levels };
}

/**
 * Decides when each picture may follow the last, so that no large area flashes more than three
 * times a second. A sample reverses when it gets darker after getting lighter, or the other way
 * round. It is early if it has not yet earned that reversal.
 * A picture is refused if early samples would then make a large area.
 */
export class FlashGuard {
  private samples = createHistory(0, 0, -Infinity);

  /**
   * Whether a picture may be shown now. If so, it is recorded as shown. A picture that is refused
   * will be admitted within `PAUSE_MS`.
   */
  admits(picture: Thumbnail, now: number): boolean {
    if (!this.hasSameSize(picture)) this.rebase(picture);
    const { peak, direction, nextAllowedAt, lastEarlyAt } = this.samples;
    const { levels } = picture;
    const findReversals = this.findReversals(levels);
    const early = findReversals.filter((sample) => now < nextAllowedAt[sample]);
    if (early.length > 0 && this.wouldCoverLargeArea(early, now)) return false;

    for (const sample of early) lastEarlyAt[sample] = now;
    for (const sample of findReversals) {
      direction[sample] = Math.sign(levels[sample] - peak[sample]);
      const oldestSaved = now - (SAVED_REVERSALS - 1) * PAUSE_MS;
      nextAllowedAt[sample] =
        Math.min(Math.max(nextAllowedAt[sample], oldestSaved), now) + PAUSE_MS;
    }
    for (let sample = 0; sample < levels.length; sample++) {
      if ((levels[sample] - peak[sample]) * direction[sample] > 0) peak[sample] = levels[sample];
    }
    return true;
  }

  /** Makes this picture the baseline without counting a flash, as is right after a resize. */
  rebase(picture: Thumbnail): void {
    if (!this.hasSameSize(picture)) {
      const latest = this.samples.nextAllowedAt.reduce((a, b) => Math.max(a, b), -Infinity);
      this.samples = createHistory(picture.width, picture.height, latest);
    }
    this.samples.peak.set(picture.levels);
    this.samples.direction.fill(0);
  }

  private hasSameSize({ width, height }: Thumbnail): boolean {
    return width === this.samples.width && height === this.samples.height;
  }

  private findReversals(levels: Float32Array): number[] {
    const { peak, direction } = this.samples;
    const found = [];
    for (let sample = 0; sample < levels.length; sample++) {
      const change = levels[sample] - peak[sample];
      if (Math.abs(change) >= FLASH_CONTRAST && change * direction[sample] <= 0) found.push(sample);
    }
    return found;
  }

  private wouldCoverLargeArea(early: number[], now: number): boolean {
    const { width, height, lastEarlyAt } = this.samples;
    const flashing = new Uint8Array(lastEarlyAt.length);
    for (let sample = 0; sample < lastEarlyAt.length; sample++) {
      flashing[sample] = +(now - lastEarlyAt[sample] <= TOGETHER_MS);
    }
    for (const sample of early) flashing[sample] = 1;
    return countInFullestField(flashing, width, height) > LARGE_AREA;
  }
}

function createHistory(width: number, height: number, nextAllowedAt: number) {
  const count = width * height;
  return {
    width,
    height,
    /** The furthest that its level has gone since it reversed, and which way: 1, −1, or 0 if neither. */
    peak: new Float32Array(count),
    direction: new Int8Array(count),
    /** When it earns its next reversal, and when it last reversed early. */
    nextAllowedAt: new Float64Array(count).fill(nextAllowedAt),
    lastEarlyAt: new Float64Array(count).fill(-Infinity),
  };
}

/** The most marked samples in any window of the size of `FIELD`, found by a sliding sum. */
function countInFullestField(marked: Uint8Array, width: number, height: number): number {
  const inColumn = new Int32Array(width);
  let most = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0, inField = 0; x < width; x++) {
      inColumn[x] += marked[y * width + x];
      if (y >= FIELD.height) inColumn[x] -= marked[(y - FIELD.height) * width + x];
      inField += inColumn[x] - (x >= FIELD.width ? inColumn[x - FIELD.width] : 0);
      most = Math.max(most, inField);
    }
  }
  return most;
}
