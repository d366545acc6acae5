import { extname, join } from 'node:path';

/** In bytes, of the 255 that a name can have. */
const LONGEST = 200;
const FORBIDDEN = /[\p{Cc}<>:"/\\|?*]|[. ]$/gu;
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** Gives paths that every system allows, and that differ even where case and accents are folded. */
export function unusedNames(): (folder: string, name: string) => string {
  const uses = new Map<string, number>();
  return function unused(folder, wanted): string {
    const name = wanted.replace(FORBIDDEN, '_').replace(DEVICE, '$&_');
    const extension = extname(name).slice(0, 10);
    let stem = name.slice(0, name.length - extname(name).length).slice(0, LONGEST);
    while (Buffer.byteLength(stem) > LONGEST) stem = stem.slice(0, -1);
    const path = join(folder, stem + extension);
    const key = path.normalize().toLowerCase();
    const count = (uses.get(key) ?? 0) + 1;
    uses.set(key, count);
    return count === 1 ? path : unused(folder, `(${count}) ${stem}${extension}`);
  };
}
