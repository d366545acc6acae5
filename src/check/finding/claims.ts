import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { readSource } from '../running/sources';
import { findDefinitions } from './definitions';
import { isCourseFile, isPython } from './names';
import type { Entry } from './tree';

const IMPORT = /^[ \t]*(?:from[ \t]+([^\s#]+)|import[ \t]+([^#;\r\n]+))/gm;

/**
 * What a file is, by its name and its text. An attempt has only the list, or a misspelt name. A
 * helper is anything less than a solution that one beside it imports.
 */
export type Claim = 'solution' | 'attempt' | 'helper';

/** The claim of each file that has one, in a folder and all below it. */
export async function claimsIn(
  folder: Entry,
  isWorthReading: (name: string) => boolean,
  claims = new Map<Entry, Claim>(),
): Promise<Map<Entry, Claim>> {
  const { entries = [] } = folder;
  const files = entries.filter(
    (file) => !file.entries && !file.trouble && isWorthReading(file.name),
  );
  const imported = new Set<string>();
  for (const file of files) {
    const { claim, imports } = await readClaim(file);
    if (claim) claims.set(file, claim);
    if (claim === 'solution') for (const module of imports) imported.add(`${module}.py`);
  }
  for (const file of files) {
    if (imported.has(file.name) && claims.get(file) !== 'solution') claims.set(file, 'helper');
  }
  for (const entry of entries) await claimsIn(entry, isWorthReading, claims);
  return claims;
}

export async function readClaim({
  name,
  path,
}: Entry): Promise<{ claim?: Claim; imports: string[] }> {
  const source = await readSource(path).catch(() => undefined);
  // A Python file that cannot be read may be somebody's work, so it gets a verdict that says so.
  if (!source) return { claim: isPython(name) ? 'solution' : undefined, imports: [] };
  const text = legacyHookDecode(source, 'utf-8');
  const imports = [...text.matchAll(IMPORT)].flatMap(
    ([, from, names]: (string | undefined)[]) => (from ?? names)?.split(/[\s,.]+/) ?? [],
  );
  const definitions = findDefinitions(text);
  const isSolution = isCourseFile(name) || definitions.some(({ spelt }) => spelt === 'overflow');
  return {
    claim: isSolution ? 'solution' : definitions.length > 0 ? 'attempt' : undefined,
    imports,
  };
}

export function isRunnable(claim: Claim | undefined): boolean {
  return claim === 'solution' || claim === 'attempt';
}
