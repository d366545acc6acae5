import type { Job } from '../../engine/job';
import type { GridSyntax } from '../../format/syntax';
import { type Reading, type ReadText, tryToRead } from './reading';

export interface VersionedText {
  readonly version: number;
  getText(): string;
}

interface Attempt {
  version: number;
  text: string;
  job: Job<Reading>;
  /** Undefined until the job is done. */
  reading: Reading | undefined;
}

/** Reads each version of a document's text once, however many ask for it at a time. */
export class TextReader {
  /** The text that the latest edit should produce. It is already parsed, and need not be again. */
  expected: GridSyntax | undefined;
  private latest: Attempt | undefined;

  constructor(private readonly document: VersionedText) {}

  get isDone(): boolean {
    return this.latest?.version === this.document.version && !!this.latest.reading;
  }

  /** Gives the text as it is when the job ends. If the document changes, the job starts again. */
  *read(): Job<ReadText> {
    for (;;) {
      const attempt = this.latest?.version === this.document.version ? this.latest : this.begin();
      // A job that throws cannot be resumed, so it is kept only if this step succeeds.
      this.latest = undefined;
      attempt.reading ??= attempt.job.next().value ?? undefined;
      this.latest = attempt;
      if (attempt.reading) return { text: attempt.text, reading: attempt.reading };
      yield;
    }
  }

  private begin(): Attempt {
    const { version } = this.document;
    const text = this.document.getText();
    const reading = text === this.expected?.text ? this.expected : undefined;
    this.expected = undefined;
    return { version, text, job: tryToRead(text), reading };
  }
}
