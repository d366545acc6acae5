import type { Grid } from '../../engine/grid';
import type { Attempt } from '../judging/fault';
import type { RecordedCall, RecordedMoment, Recording, Role, Statement } from '../running/reply';
import type { Solution } from '../running/solution';
import type { Place } from '../verdict';

/** A recorded moment, with what is known of its call and its statement. */
export interface Beat extends Omit<RecordedMoment, 'call'>, Place {
  index: number;
  call: RecordedCall;
  depth: number;
  /** Where its statement begins. */
  start: number;
  roles: Role[];
  /** The step that it works towards: one more than the grids queued before it. */
  step: number;
}

/** A change to a cell. The first sight of a new grid counts as a write to each cell. */
export interface Write {
  beat: Beat;
  index: number;
  value: number;
}

export interface Blame extends Place {
  /** The index of the beat that shows it. */
  moment: number;
  /** What the line did, to follow its name. */
  did: string;
}

export function at(beat: Beat | undefined, did: string, line = beat?.start): Blame | undefined {
  return beat && line ? { file: beat.file, line, moment: beat.index, did } : undefined;
}

/** A recording, arranged for asking questions of it. */
export class Replay {
  readonly beats: Beat[] = [];
  readonly calls: RecordedCall[];
  private readonly statements: Recording['statements'];
  /** For each step, the grid in which its frame was first complete. */
  private readonly origins = new Map<number, number>();

  constructor(
    { calls, moments, statements }: Recording,
    readonly attempt: Attempt,
    readonly solution: Solution,
  ) {
    this.calls = calls;
    this.statements = statements;
    const depths: number[] = [];
    for (const { caller } of calls) depths.push(caller === null ? 0 : depths[caller] + 1);
    const files = new Map(Object.entries(statements).map(([file, all]) => [file, byLine(all)]));
    const grids = new Map<number, { values: number[]; changed: number }>();

    for (const [index, moment] of moments.entries()) {
      const call = calls[moment.call];
      const { line: start = moment.line, roles = [] } =
        files.get(call.file)?.get(moment.line) ?? {};
      const step = (moments[index - 1] ?? moment).queued + 1;
      this.beats.push({
        ...moment,
        index,
        call,
        file: call.file,
        depth: depths[moment.call],
        start,
        roles,
        step,
      });
      for (const [number, cell, value] of moment.writes ?? []) {
        const { values = [] } = grids.get(number) ?? {};
        values[cell] = value;
        grids.set(number, { values, changed: index });
      }
      if (moment.queued < step) continue;
      const frame = String(attempt.reply.frames?.[step - 1]);
      const holders = [...grids].filter(([, { values }]) => String(values) === frame);
      const origin = holders.sort(([, a], [, b]) => a.changed - b.changed).at(0);
      if (origin) this.origins.set(step, origin[0]);
    }
  }

  /** What ran for a step, up to its `enqueue`, or else to the end. */
  during(step: number): Beat[] {
    return this.beats.filter((beat) => beat.step === step);
  }

  enqueueOf(step: number): Beat | undefined {
    return this.beats.find(({ queued }) => queued >= step);
  }

  /** The number of the grid in which a step was worked out. */
  originOf(step: number): number | undefined {
    return this.origins.get(step);
  }

  writesOf(step: number): Write[] {
    const origin = this.originOf(step);
    return this.during(step).flatMap((beat) =>
      (beat.writes ?? []).flatMap(([grid, index, value]) =>
        grid === origin ? [{ beat, index, value }] : [],
      ),
    );
  }

  /** The lines of a beat's file that have a role, whether or not they ran, nearest first. */
  linesWith(role: Role, { file, line }: Place): number[] {
    const lines = this.statements[file].flatMap((one) =>
      one.roles.includes(role) ? [one.line] : [],
    );
    return lines.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  }

  /** The beat at which a call returned. */
  endOf(call: RecordedCall): Beat | undefined {
    return call.ended === undefined ? undefined : this.beats[call.ended];
  }

  callsBy(caller: RecordedCall): RecordedCall[] {
    const number = this.calls.indexOf(caller);
    return this.calls.filter((call) => call.caller === number);
  }

  frame(step: number): Grid | null | undefined {
    return step === 0 ? this.attempt.trial.grid : this.attempt.reply.frames?.[step - 1];
  }
}

export function has(beat: Beat, ...roles: Role[]): boolean {
  return roles.every((role) => beat.roles.includes(role));
}

/** Of a heading and a statement on one line, the heading stands for the line, in both roles. */
function byLine(statements: Statement[]): Map<number, Statement> {
  const lines = new Map<number, Statement>();
  for (const statement of statements) {
    for (let line = statement.line; line <= statement.last; line++) {
      const { roles, ...first } = lines.get(line) ?? statement;
      lines.set(line, { ...first, roles: [...roles, ...statement.roles] });
    }
  }
  return lines;
}
