/** Pictures are judged by the mean of each square of this side, in CSS pixels. */
export const SPOT = 4;

/**
 * WCAG 2.3.1 calls it a flash when relative luminance rises and falls by a tenth, over a quarter of
 * any field of 341×256 pixels. This field is a quarter of that one, so that a small board counts.
 */
const SWING = 0.1;
const FIELD = { width: Math.floor(170 / SPOT), height: 128 / SPOT };
/** Well under a quarter, since a spot's mean hides some of what single pixels do. */
const LARGE_AREA = (FIELD.width * FIELD.height) / 7;

/** A spot earns a turn in each pause and can save two, so it has six in a second: three flashes. */
export const PAUSE_MS = 200;
const SAVED_TURNS = 2;
/** Spots that turn early this close in time flash together. It is one flash at the fastest safe rate. */
const TOGETHER_MS = 1000 / 3;

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

/** WCAG's relative luminance, from 0 to 1. */
export function luminance(red: number, green: number, blue: number): number {
  return 0.2126 * LINEAR[red] + 0.7152 * LINEAR[green] + 0.0722 * LINEAR[blue];
}

/** A picture reduced to a level from 0 to 1 for each spot, row after row. */
export interface Thumbnail {
  width: number;
  height: number;
  levels: Float32Array;
}

/**
 * From one pixel for each spot. An edit can swap blue for an equally light orange, and WCAG counts
 * a flash of red as well, so each spot's redness is laid out below the luminances.
 */
export function thumbnailOf({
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
  for (let spot = 0, at = 0; spot < count; spot++, at += 4) {
    levels[spot] = luminance(data[at], data[at + 1], data[at + 2]);
    levels[count + spot] = Math.max(
      0,
      LINEAR[data[at]] - LINEAR[data[at + 1]] - LINEAR[data[at + 2]],
    );
  }
  return { width, height: 2 * height, levels };
}

/**
 * Decides when each picture may follow the last, so that no large area flashes more than three
 * times a second. A spot turns when it swings against the way that it last went, and is early if it
 * has not earned that turn. A picture is refused if early spots would then make a large area.
 */
export class FlashGuard {
  private spots = spotsOf(0, 0, -Infinity);

  /** Whether a picture may be shown now, in which case it is taken to be. It may after `PAUSE_MS`. */
  admits(picture: Thumbnail, now: number): boolean {
    if (!this.fits(picture)) this.follow(picture);
    const { peak, direction, earned, hurried } = this.spots;
    const { levels } = picture;
    const turning = this.turning(levels);
    const early = turning.filter((spot) => now < earned[spot]);
    if (early.length > 0 && this.makeLargeArea(early, now)) return false;

    for (const spot of early) hurried[spot] = now;
    for (const spot of turning) {
      direction[spot] = Math.sign(levels[spot] - peak[spot]);
      const oldestSaved = now - (SAVED_TURNS - 1) * PAUSE_MS;
      earned[spot] = Math.min(Math.max(earned[spot], oldestSaved), now) + PAUSE_MS;
    }
    for (let spot = 0; spot < levels.length; spot++) {
      if ((levels[spot] - peak[spot]) * direction[spot] > 0) peak[spot] = levels[spot];
    }
    return true;
  }

  /** Takes note of a picture that is the last one resized, which is no flash. */
  follow(picture: Thumbnail): void {
    if (!this.fits(picture)) {
      const latest = this.spots.earned.reduce((a, b) => Math.max(a, b), -Infinity);
      this.spots = spotsOf(picture.width, picture.height, latest);
    }
    this.spots.peak.set(picture.levels);
    this.spots.direction.fill(0);
  }

  private fits({ width, height }: Thumbnail): boolean {
    return width === this.spots.width && height === this.spots.height;
  }

  private turning(levels: Float32Array): number[] {
    const { peak, direction } = this.spots;
    const found = [];
    for (let spot = 0; spot < levels.length; spot++) {
      const change = levels[spot] - peak[spot];
      if (Math.abs(change) >= SWING && change * direction[spot] <= 0) found.push(spot);
    }
    return found;
  }

  private makeLargeArea(early: number[], now: number): boolean {
    const { width, height, hurried } = this.spots;
    const flashing = new Uint8Array(hurried.length);
    for (let spot = 0; spot < hurried.length; spot++) {
      flashing[spot] = +(now - hurried[spot] <= TOGETHER_MS);
    }
    for (const spot of early) flashing[spot] = 1;
    return fullestField(flashing, width, height) > LARGE_AREA;
  }
}

function spotsOf(width: number, height: number, earned: number) {
  const count = width * height;
  return {
    width,
    height,
    /** The furthest that its level has gone since it turned, and which way: 1, −1, or 0 if neither. */
    peak: new Float32Array(count),
    direction: new Int8Array(count),
    /** When it earns its next turn, and when it last took one early. */
    earned: new Float64Array(count).fill(earned),
    hurried: new Float64Array(count).fill(-Infinity),
  };
}

/** The most marked spots in any one field. */
function fullestField(marked: Uint8Array, width: number, height: number): number {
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
