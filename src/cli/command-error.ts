import { getSystemErrorMap } from 'node:util';

export const BAD_INPUT = 2;

/** Bad input or usage: the message is printed as it is, with no stack. */
export class CommandError extends Error {}

/**
 * Turns an error from the system, such as a missing file, into a `CommandError`. Any other error is
 * returned as it is, so that a bug keeps its stack.
 */
export function explainSystemError(subject: string, error: unknown): unknown {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  if (!known) return error;
  const [code, description] = known;
  return new CommandError(`${subject}: ${code === 'EISDIR' ? 'this is a folder' : description}`);
}
