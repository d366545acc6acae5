import { clamp } from '../dom';
import type { Frames } from './frames';

export const AUTO_SPEED = 'auto';
const AUTO_SECONDS = 15;
const SLOWEST_AUTO = 1.5;

/** Plays the run at a steady rate. A cycle plays as a loop. */
export class Player {
  /** Steps a second, or AUTO_SPEED. */
  speed = AUTO_SPEED;
  private request: number | undefined;

  constructor(
    private readonly frames: Frames,
    private readonly onChange: () => void,
  ) {}

  get playing(): boolean {
    return this.request !== undefined;
  }

  get stepsPerSecond(): number {
    if (this.speed !== AUTO_SPEED) return Number(this.speed);
    const steps = this.frames.last;
    // Up to a few thousand steps are all worth seeing, even if that takes longer.
    return clamp(steps / AUTO_SECONDS, SLOWEST_AUTO, Math.max(60, steps / 60));
  }

  toggle(): void {
    if (this.playing) return this.pause();
    const atEnd = this.frames.position >= this.frames.last;
    if (atEnd && !this.cycle) this.frames.seek(0);
    this.play(atEnd && !this.cycle ? 0 : 1);
  }

  playFromStart(): void {
    this.pause();
    this.frames.seek(0);
    this.play(0);
  }

  pause(): void {
    if (this.request === undefined) return;
    cancelAnimationFrame(this.request);
    this.request = undefined;
    this.onChange();
  }

  private get cycle(): { start: number } | undefined {
    const outcome = this.frames.run?.outcome;
    return outcome?.outcome === 'cycle' ? outcome : undefined;
  }

  /** @param due How many steps are due at once. */
  private play(due: number): void {
    let previous = performance.now();
    const tick = (now: number): void => {
      due += (clamp(now - previous, 0, 100) / 1000) * this.stepsPerSecond;
      previous = now;
      this.request = requestAnimationFrame(tick);
      if (due < 1) return;
      this.advance(Math.floor(due));
      due %= 1;
    };
    this.request = requestAnimationFrame(tick);
    this.onChange();
  }

  private advance(steps: number): void {
    const { frames, cycle } = this;
    if (cycle && frames.position >= frames.last) frames.loopTo(cycle.start);
    if (frames.position < frames.last) frames.advanceTo(frames.position + steps);
    const over = frames.run?.outcome ?? frames.run?.paused;
    if (over && !cycle && frames.position >= frames.last) this.pause();
  }
}
