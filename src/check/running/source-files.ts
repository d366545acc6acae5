import { basename, dirname, join } from 'node:path';
import type { Place } from '../verdict';
import type { Sources } from './sources';

/** The text of a solution and its helpers. The runner names each by its path from their folder. */
export class SourceFiles {
  /** The runner's name for the solution's own file. */
  readonly mainFile: string;

  constructor(
    readonly path: string,
    private readonly sources: Sources,
  ) {
    this.mainFile = basename(path);
  }

  has(file: string): boolean {
    return this.sources.has(file);
  }

  /** Where the student's own copy of a file is. */
  pathOf(file: string): string {
    return file === this.mainFile ? this.path : join(dirname(this.path), file);
  }

  /** A place that the runner named, in the student's own files. */
  locate(place: Place | null): Place | undefined {
    if (!place || !this.has(place.file)) return undefined;
    return { file: this.pathOf(place.file), line: place.line };
  }

  /** "line 3", or "line 3 of helper.py". */
  nameLine({ file, line }: Place): string {
    return file === this.mainFile ? `line ${line}` : `line ${line} of ${file}`;
  }

  readFile(file = this.mainFile): string {
    return new TextDecoder().decode(this.sources.get(file));
  }

  readLine({ file, line }: Place): string {
    const lines = this.readFile(file).split(/\r\n?|\n/, line);
    return lines.at(line - 1)?.trim() ?? '';
  }
}
