import type { CancellationToken } from 'vscode';

export function signalOf(token: CancellationToken): AbortSignal {
  const cancelling = new AbortController();
  token.onCancellationRequested(() => cancelling.abort());
  return cancelling.signal;
}
