// An ESLint rule against import cycles. The usual plugins pass over `import type`, but a cycle of
// types also leaves a reader with no file to start at, so this rule counts those too.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';

/** The project's files that a text imports, each with the offset of its path in the text. */
function findImports(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    if (!fileName.startsWith('.')) return [];
    const base = resolve(dirname(file), fileName);
    const target = [`${base}.ts`, join(base, 'index.ts')].find((path) => existsSync(path));
    return target ? [{ target, offset: pos }] : [];
  });
}

/** By file. The text is compared, since an editor keeps ESLint running while files change. */
const cache = new Map();

function readImports(file) {
  const text = readFileSync(file, 'utf8');
  if (cache.get(file)?.text !== text) cache.set(file, { text, imports: findImports(file, text) });
  return cache.get(file).imports;
}

/** A chain of imports that leads from one file to another, if there is one. */
function findChain(from, to, visited) {
  if (from === to) return [to];
  if (visited.has(from)) return undefined;
  visited.add(from);
  for (const { target } of readImports(from)) {
    const rest = findChain(target, to, visited);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

export const noImportCycles = {
  meta: { type: 'problem', messages: { cycle: 'This import makes a cycle: {{chain}}.' } },
  create: (context) => ({
    Program() {
      const { cwd, filename, sourceCode } = context;
      const visited = new Set();
      for (const { target, offset } of findImports(filename, sourceCode.text)) {
        const chain = findChain(target, filename, visited);
        if (!chain) continue;
        context.report({
          loc: sourceCode.getLocFromIndex(offset),
          messageId: 'cycle',
          data: { chain: [filename, ...chain].map((file) => relative(cwd, file)).join(' → ') },
        });
      }
    },
  }),
};
