import type { CancellationToken } from 'vscode';

/** A signal that aborts when any of the tokens is cancelled. */
export function toAbortSignal(...tokens: (CancellationToken | undefined)[]): AbortSignal {
  const controller = new AbortController();
  for (const token of tokens) {
    if (token?.isCancellationRequested) controller.abort();
    else token?.onCancellationRequested(() => controller.abort());
  }
  return controller.signal;
}
