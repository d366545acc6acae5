import { window } from 'vscode';
import { GridSyntaxError } from '../../format/error';

/** Runs something that the user asked for, and tells them if it could not be done. */
export async function reportingErrors(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    void window.showErrorMessage(escapeLinks(explain(error)));
  }
}

/** A notification turns `[label](command:…)` into a link, and its text may come from a file. */
export function escapeLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

function explain(error: unknown): string {
  if (error instanceof GridSyntaxError) {
    return `That text is not a grid (line ${error.line}, column ${error.column}): ${error.message}`;
  }
  return error instanceof Error ? error.message : String(error);
}
