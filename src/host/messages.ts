import { DEFAULT_STOP } from '../engine/outcome';
import { GridSyntaxError } from '../format/error';
import type { Readable, RunState, Unreadable } from '../protocol';
import type { OpenGrid } from './open-grid';

const EXCERPT_LENGTH = 40;

export function readingMessage(
  { document, reading }: OpenGrid,
  readOnly: boolean,
): Readable | Unreadable {
  if (!(reading instanceof GridSyntaxError)) {
    const { grid, stop = DEFAULT_STOP } = reading;
    return { type: 'grid', version: document.version, grid, stop, readOnly };
  }
  const { message: cause, line, column, span, blank } = reading;
  const at = document.positionAt(span.start);
  const { text } = document.lineAt(at);
  const end = at.character + Math.min(span.end - span.start, EXCERPT_LENGTH);
  const excerpt: Unreadable['excerpt'] = [
    text.slice(Math.max(0, at.character - EXCERPT_LENGTH), at.character),
    text.slice(at.character, end),
    text.slice(end, end + EXCERPT_LENGTH),
  ];
  return { type: 'unreadable', cause, line, column, excerpt, blank, readOnly };
}

export function runState({ simulation, stale }: OpenGrid): RunState | undefined {
  if (!simulation) return undefined;
  const { id, run, outcome, paused, samples } = simulation;
  return {
    id,
    reached: run?.reached ?? 0,
    stepCost: run?.stepCost ?? 0,
    outcome,
    paused,
    stale,
    samples,
  };
}
