import assert from 'node:assert/strict';
import fc from 'fast-check';
import { FlashGuard, PAUSE_MS, SAMPLE_SIDE, makeThumbnail } from '../../../src/look/flash';
import { PAPER, parseHex } from '../../../src/look/palette';
import { flashRate } from './support';

const FRAME_MS = 1000 / 60;

/** A picture of 400×280 CSS pixels, unless it is made wider. */
function picture(level: (x: number, y: number) => number, width = 100) {
  const levels = Float32Array.from({ length: width * 70 }, (_, sample) =>
    level((sample % width) * SAMPLE_SIDE, Math.floor(sample / width) * SAMPLE_SIDE),
  );
  return { width, height: 70, levels };
}

/** Offers a picture in each frame for three seconds, and tells what a corner of the screen did. */
function play(level: (frame: number, x: number, y: number) => number) {
  const guard = new FlashGuard();
  const seen: [number, number][] = [];
  for (let frame = 0; frame < 180; frame++) {
    const next = picture((x, y) => level(frame, x, y));
    if (guard.admits(next, frame * FRAME_MS)) seen.push([frame * FRAME_MS, next.levels[0]]);
  }
  return { rate: flashRate(seen), refused: 180 - seen.length };
}

describe('the flash guard', () => {
  const flashes = {
    'the whole screen': (frame) => frame % 2,
    'a chessboard whose mean is steady': (frame, x, y) => (frame + (x >> 5) + (y >> 5)) % 2,
    'two large cells': (frame, x, y) => (x < 144 && y < 72 ? (frame + +(x < 72)) % 2 : 0),
    'a pulse made of small changes': (frame) => 0.03 * Math.abs((frame % 12) - 6),
    'small parts that take turns': (frame, x) => Math.floor((frame + ((x >> 2) % 6)) / 6) % 2,
  };
  for (const [name, level] of Object.entries(flashes)) {
    it(`slows ${name} to three flashes a second, and no further than two`, () => {
      const { rate } = play(level);
      assert.ok(rate >= 2 && rate <= 3, `${rate}`);
    });
  }

  const gentle = {
    'a growing diamond': (frame, x, y) => +(Math.abs(x - 200) + Math.abs(y - 140) < 2 * frame),
    'a passing wave': (frame, x) => +(Math.abs(x - 4 * frame) < 8),
    'a small blinking cell': (frame, x, y) => (x < 48 && y < 48 ? frame % 2 : 0),
    'a faint flicker': (frame) => 0.05 * (frame % 2),
    'two flashes a second': (frame) => Math.floor(frame / 15) % 2,
  };
  for (const [name, level] of Object.entries(gentle)) {
    it(`shows every frame of ${name}`, () => assert.equal(play(level).refused, 0));
  }

  it('slows a swap of blue and orange, though they are about as light', () => {
    const sides = [PAPER.positive, PAPER.negative].map((colour) => {
      const data = Uint8ClampedArray.from(
        { length: 4 * 40 * 40 },
        (_, at) => parseHex(colour)[at % 4],
      );
      return makeThumbnail({ width: 40, height: 40, data });
    });
    const guard = new FlashGuard();
    const admitted = [0, 1, 2, 3].map((frame) => guard.admits(sides[frame % 2], frame * FRAME_MS));
    assert.deepEqual(admitted, [true, true, true, false]);
  });

  it('keeps to the rate at any pace, through resizes, and admits anything after a pause', () => {
    const offer = fc.record({
      wait: fc.integer({ min: 1, max: 260 }),
      level: fc.constantFrom(0, 0.06, 0.12, 0.5, 1),
      resized: fc.nat(9).map((chance) => chance === 0),
    });
    const law = fc.property(fc.array(offer, { minLength: 30, maxLength: 60 }), (offers) => {
      const guard = new FlashGuard();
      const seen: [number, number][] = [[0, 0]];
      let [now, width] = [0, 50];
      guard.rebase(picture(() => 0, width));
      for (const { wait, level, resized } of offers) {
        now += wait;
        const [shownAt, shown] = seen.at(-1);
        if (resized) guard.rebase(picture(() => shown, ++width));
        if (
          guard.admits(
            picture(() => level, width),
            now,
          )
        )
          seen.push([now, level]);
        else assert.ok(now - shownAt < PAUSE_MS);
      }
      assert.ok(flashRate(seen) <= 3);
    });
    fc.assert(law, { seed: 1, numRuns: 100 });
  });
});
