import type { BoardMessage, FrameAnswer } from '../src/protocol';
import { Replayer } from './replayer';
import type { Event } from './state/events';
import type { Effect, State } from './state/state';
import { announceMoment, update } from './state/update';

/** What the store needs of the page and the host. Tests give it a fake. */
export interface StoreEnvironment {
  post(message: BoardMessage): void;
  render(state: State): void;
  perform(effect: Exclude<Effect, { type: 'post' }>): void;
}

/** Holds the page's one state. Events are taken one at a time, even those that rendering causes. */
export class Store {
  private readonly replayer = new Replayer((message) => this.environment.post(message));
  private readonly events: (Event | FrameAnswer)[] = [];

  constructor(
    public state: State,
    private readonly environment: StoreEnvironment,
  ) {}

  readonly dispatch = (event: Event | FrameAnswer): void => {
    this.events.push(event);
    // If an event is being handled already, the loop below will come to this one.
    if (this.events.length > 1) return;
    try {
      for (const next of this.events) this.handle(next);
    } finally {
      this.events.length = 0;
    }
  };

  /** Does one slice of background work, and returns whether any is left. */
  idle(): boolean {
    return this.replayer.buildCheckpoints(this.state);
  }

  private handle(event: Event | FrameAnswer): void {
    const { replayer, environment } = this;
    const before = this.state;
    this.apply(event.type === 'frame' ? replayer.receive(this.state, event) : event);
    this.apply(replayer.makeWantedFrame(this.state));
    const { effects } = announceMoment(before, this.state);
    this.state = { ...this.state, effects: [] };
    // The host hears first, so that it works while the page draws.
    for (const effect of effects) if (effect.type === 'post') environment.post(effect.message);
    environment.render(this.state);
    for (const effect of effects) if (effect.type !== 'post') environment.perform(effect);
  }

  private apply(event: Event | undefined): void {
    if (event) this.state = update(this.state, event);
  }
}
