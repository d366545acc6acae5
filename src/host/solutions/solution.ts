import { stat } from 'node:fs/promises';
import { ConfigurationTarget, EventEmitter, Uri, workspace } from 'vscode';
import {
  type CheckOptions,
  checkSolution,
  compareSolution,
  filesOf,
  type Trace,
  traceSolution,
  type Verdict,
} from '../../check';
import { DEFAULT_STOP, type StopRule, withDefaults } from '../../engine/outcome';
import { documentIfOpen, sameUri } from '../workbench/files';
import { selectedPython } from './interpreter';

/** One grid to try a solution on, under the stop rule that its board shows. */
export interface OwnGrid {
  board: Uri;
  grid: number[][];
  stop: StopRule;
}

/** A verdict, and what it is a verdict on. */
export interface Judgement {
  verdict: Verdict;
  on: OwnGrid | undefined;
  /** When each of the solution's files had last been written, by its URI. */
  files: Map<string, number | undefined>;
  /** A file, or the setting that it was judged under, has changed since. */
  stale: boolean;
}

/** A student's file, and the latest that is known of it. */
export class Solution {
  /** The latest judgement on the checker's own grids. */
  checked: Judgement | undefined;
  /** The latest of either kind. */
  latest: Judgement | undefined;

  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** The judgement that is under way. A newer one replaces it. */
  private pending:
    (Pick<Judgement, 'on' | 'files' | 'stale'> & { job: AbortController }) | undefined;
  private readonly ending = new AbortController();

  constructor(readonly uri: Uri) {}

  get isBeingJudged(): boolean {
    return !!this.pending;
  }

  private get stopSetting(): StopRule {
    const stop = workspace.getConfiguration('overflowGrid.check', this.uri).get<StopRule>('stop');
    return withDefaults({ stop: stop ?? DEFAULT_STOP }).stop;
  }

  /** Judges the solution as the user sees it. Undefined if that was cancelled, or overtaken. */
  async judge(on?: OwnGrid, cancel?: AbortSignal): Promise<Verdict | undefined> {
    if (!workspace.isTrusted) {
      throw new Error('Checking a solution runs its code, so it needs a trusted workspace.');
    }
    const files = await this.saveFiles();
    if (on) files.set(on.board.toString(), undefined);
    this.pending?.job.abort();
    const pending = { on, files, stale: false, job: new AbortController() };
    this.pending = pending;
    this.changed.fire();
    const signal = AbortSignal.any([pending.job.signal, this.ending.signal, cancel ?? []].flat());
    try {
      const { fsPath } = this.uri;
      const options = await this.options(on?.stop ?? this.stopSetting, signal);
      const verdict = await (on
        ? compareSolution(fsPath, on.grid, options)
        : checkSolution(fsPath, options));
      signal.throwIfAborted();
      this.latest = { verdict, on, files, stale: pending.stale };
      if (!on) this.checked = this.latest;
      return verdict;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      if (this.pending === pending) this.pending = undefined;
      this.changed.fire();
    }
  }

  async trace(subject: Parameters<typeof traceSolution>[1], stop: StopRule): Promise<Trace> {
    return traceSolution(this.uri.fsPath, subject, await this.options(stop, this.ending.signal));
  }

  /** Makes the rule that it seems to be written for the setting. */
  async adoptOtherRule(): Promise<void> {
    const stop = this.checked?.verdict.otherRule?.stop ?? this.stopSetting;
    const scope = workspace.getWorkspaceFolder(this.uri)
      ? ConfigurationTarget.WorkspaceFolder
      : ConfigurationTarget.Global;
    await workspace.getConfiguration('overflowGrid.check', this.uri).update('stop', stop, scope);
  }

  uses(file: Uri): boolean {
    return sameUri(file, this.uri) || !!this.latest?.files.has(file.toString());
  }

  fileEdited(file: Uri): void {
    this.outdate(({ files }) => files.has(file.toString()));
  }

  /** The watcher also reports, late, the save that came just before a judgement. */
  async fileWritten(file: Uri): Promise<void> {
    if (!this.latest && !this.pending) return;
    const [key, time] = [file.toString(), await writtenAt(file)];
    // A module that was missing may have come.
    const isImported = (await this.imports()).some((used) => sameUri(used, file));
    this.outdate(({ files }) => (files.has(key) ? files.get(key) !== time : isImported));
  }

  settingChanged(): void {
    this.outdate(({ on }) => !on);
  }

  dispose(): void {
    this.ending.abort();
    this.changed.dispose();
  }

  private outdate(affects: (judgement: Pick<Judgement, 'on' | 'files'>) => boolean): void {
    for (const judgement of [this.checked, this.latest, this.pending]) {
      if (!judgement || judgement.stale || !affects(judgement)) continue;
      judgement.stale = true;
      this.changed.fire();
    }
  }

  private async options(stop: StopRule, signal: AbortSignal): Promise<CheckOptions> {
    return { stop, signal, python: await selectedPython(this.uri) };
  }

  private async imports(): Promise<Uri[]> {
    return (await filesOf(this.uri.fsPath)).map((path) => Uri.file(path));
  }

  /** A file that is saved may turn out to import another that is not. */
  private async saveFiles(): Promise<Judgement['files']> {
    const files: Judgement['files'] = new Map();
    for (let unseen = [this.uri]; unseen.length > 0;) {
      for (const file of unseen) {
        const document = documentIfOpen(file);
        if (document?.isDirty && !(await document.save())) {
          throw new Error(`${workspace.asRelativePath(file)} could not be saved to be checked.`);
        }
        files.set(file.toString(), await writtenAt(file));
      }
      unseen = (await this.imports()).filter((file) => !files.has(file.toString()));
    }
    return files;
  }
}

async function writtenAt({ fsPath }: Uri): Promise<number | undefined> {
  return (await stat(fsPath).catch(() => undefined))?.mtimeMs;
}
