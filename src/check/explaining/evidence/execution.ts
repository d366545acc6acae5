import { Memory } from '../../../trace/memory';
import type { TracedCall } from '../../../trace/trace';
import type { Attempt } from '../../judging/fault';
import { sizeOf } from '../../judging/rows';
import type { RecordedMoment, Recording, Statement, Trait } from '../../running/recording';
import type { SourceFiles } from '../../running/source-files';

/**
 * One execution of a line, so a line in a loop has many. It is a recorded moment (see `Moment`),
 * with its file and its statement attached.
 */
export interface TracedLine extends RecordedMoment {
  /** Its index in `recording.moments`. That is not its index in `lines`, which leaves some out. */
  index: number;
  file: string;
  /** The line on which its statement begins. */
  line: number;
  statement: Statement;
  /** The step that it works towards: one more than the grids queued before it. */
  step: number;
}

const NO_RECORDING: Recording = { calls: [], moments: [], statements: {} };

/** A recording of one call of a solution, arranged for asking questions of it. */
export class Execution {
  readonly recording: Recording;
  readonly lines: TracedLine[];
  readonly calls: TracedCall[];
  readonly memory: Memory;

  constructor(
    readonly attempt: Attempt,
    readonly files: SourceFiles,
  ) {
    this.recording = attempt.recording ?? NO_RECORDING;
    const { calls, moments } = this.recording;
    this.calls = calls;
    this.memory = new Memory(moments, sizeOf(attempt.trial.grid));
    this.lines = moments.flatMap((moment, index) => {
      const { file } = calls[moment.call];
      const statement = this.findStatement(file, moment);
      const step = (moments[index - 1] ?? moment).queued + 1;
      return statement ? [{ ...moment, index, file, line: statement.line, statement, step }] : [];
    });
  }

  /** What ran for a step, up to its `enqueue`, or else to the end. */
  linesOfStep(step: number): TracedLine[] {
    return this.lines.filter((line) => line.step === step);
  }

  /** The line during which the number of queued grids reached `step`. */
  findEnqueue(step: number): TracedLine | undefined {
    return this.lines.find((line) => line.step <= step && line.queued >= step);
  }

  /** The conditions of an `if` or a `while`, tested during a step, that can end the run. */
  findEndingTests(step: number): TracedLine[] {
    return this.linesOfStep(step).filter((line) => this.findTest(line)?.traits.includes('endsRun'));
  }

  /**
   * The `if` or `while` whose condition a line tested. When `if done: return` returns, the line's
   * own statement is the `return`, so this is the `if` around it.
   */
  findTest({ file, statement, testResult }: TracedLine): Statement | undefined {
    if (testResult === undefined) return undefined;
    const isTest = statement.kind === 'if' || statement.kind === 'while';
    return isTest ? statement : this.ancestorsOf(file, statement).at(0);
  }

  /** What ran after a step's `enqueue`, before anything began on the next step. */
  linesAfterEnqueue(step: number): TracedLine[] {
    const enqueue = this.findEnqueue(step);
    const later = enqueue ? this.lines.slice(this.lines.indexOf(enqueue) + 1) : [];
    const beginsNextStep = (line: TracedLine) =>
      (line.kind === 'starts' && hasTrait(line, 'queues')) ||
      this.functionName(line) === 'get_overflow_list' ||
      line.statement.reads.includes('get_overflow_list') ||
      !!this.findTest(line)?.traits.includes('endsRun');
    const end = later.findIndex(beginsNextStep);
    return end < 0 ? later : later.slice(0, end);
  }

  findReturn(call: number): TracedLine | undefined {
    return this.lines.findLast((line) => line.call === call && line.kind === 'returns');
  }

  /** The line that made the call in which another line runs. */
  findCallingLine({ call, index }: TracedLine): TracedLine | undefined {
    const { caller } = this.calls[call];
    return this.lines.findLast((line) => line.index < index && line.call === caller);
  }

  /** The returns from the calls that a line has made, during this run of it. */
  findReturnsTo(target: TracedLine): TracedLine[] {
    const returns: TracedLine[] = [];
    for (let at = this.lines.findLastIndex(({ index }) => index < target.index); at >= 0; at--) {
      const line = this.lines[at];
      if (line.call === target.call && line.line !== target.line) break;
      if (line.kind === 'returns' && this.calls[line.call].caller === target.call) {
        returns.push(line);
      }
    }
    return returns.reverse();
  }

  /** The calls that are open while a line runs, innermost first. */
  stackAt(line: TracedLine): number[] {
    const stack: number[] = [];
    for (let call: number | null = line.call; call !== null; call = this.calls[call].caller) {
      stack.push(call);
    }
    return stack;
  }

  holdsGrid({ call, index }: TracedLine, name: string): boolean {
    return this.memory.gridAt(this.memory.variableAt(call, name, index), index) !== undefined;
  }

  /** Whether a line gave a new value to a cell of some variable that is a grid. */
  changesGrid(line: TracedLine): boolean {
    const isChange = line.accesses?.some(
      ({ before, value }) => before !== null && before !== value,
    );
    return !!isChange && line.statement.changes.some((name) => this.holdsGrid(line, name));
  }

  functionName({ call }: TracedLine): string {
    return this.calls[call].name;
  }

  statementsIn(file: string): Statement[] {
    return this.recording.statements[file] ?? [];
  }

  /** The statements that enclose `statement`, from the innermost out to its function's `def`. */
  ancestorsOf(file: string, statement: Statement): Statement[] {
    const ancestors: Statement[] = [];
    for (let inner = statement; inner.parent !== null && inner.kind !== 'def';) {
      inner = this.statementsIn(file)[inner.parent];
      ancestors.push(inner);
    }
    return ancestors;
  }

  /** All the statements that are nested inside `outer`, at any depth. */
  descendantsOf(file: string, outer: Statement): Statement[] {
    return this.statementsIn(file).filter((each) => this.ancestorsOf(file, each).includes(outer));
  }

  /** All the statements of the function that a line is in. */
  statementsAround({ file, statement }: TracedLine): Statement[] {
    return this.descendantsOf(file, this.ancestorsOf(file, statement).at(-1) ?? statement);
  }

  /** In `if done: return 0`, the moment is the `return` only if the test came out true. */
  private findStatement(file: string, moment: RecordedMoment): Statement | undefined {
    const all = this.statementsIn(file);
    const here = all.filter(({ line, lastLine }) => line <= moment.line && moment.line <= lastLine);
    const isHeadingOnly = moment.testResult === false || moment.kind === 'starts';
    const chosen = isHeadingOnly ? here.at(0) : here.at(-1);
    // A decorator, or the later lines of a long `def`, belong to no statement, so use the next.
    return chosen ?? all.find(({ line }) => line > moment.line);
  }
}

export function hasTrait({ statement }: { statement: Statement }, trait: Trait): boolean {
  return statement.traits.includes(trait);
}

export function isLoop({ kind }: Statement): boolean {
  return kind === 'for' || kind === 'while';
}
