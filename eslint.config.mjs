import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noImportCycles } from './scripts/eslint-no-import-cycles.mjs';

// prettier-ignore
const LAYERS = [
  'engine', 'format', 'look', 'trace', 'python', 'export', 'check', 'report', 'host', 'cli',
];
/** The checker's stages, in order. Each may import only those before it. */
const STAGES = ['finding', 'running', 'judging', 'explaining', 'presenting'];

/** Data flows one way, so each folder may import only the layers and platforms that it names. */
function layer(files, allowed, laterStages = []) {
  const banned = [
    ...LAYERS.map((name) => [name, `(^|/)(\\.\\.|src)/${name}/`]),
    ['node', '^node:'],
    ['vscode', '^vscode$'],
    ['toolkit', '^@vscode/webview-ui-toolkit'],
    ...laterStages.map((name) => [name, `\\.\\./${name}(/|$)`]),
  ].filter(([name]) => !allowed.includes(name));
  const patterns = banned.map(([name, regex]) => ({
    regex,
    message: `${files} may not depend on ${name}.`,
  }));
  return {
    files: [files],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': allowed.includes('node') ? 'off' : ['error', 'process', 'Buffer'],
    },
  };
}

const CHECK_IMPORTS = ['engine', 'format', 'look', 'trace', 'python', 'node'];

/** `check` and `index` are the files that put the stages together. */
function stage(name, index) {
  return layer(`src/check/${name}/**`, CHECK_IMPORTS, [
    ...STAGES.slice(index + 1),
    'check',
    'index',
  ]);
}

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  {
    files: ['src/**/*.ts', 'webview/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: {
      'local/no-import-cycles': 'error',
      'no-restricted-properties': [
        'error',
        ...['toReversed', 'toSorted', 'toSpliced'].map((property) => ({
          property,
          message: 'Some builds of VS Code 1.96 run on Node 18, which lacks it.',
        })),
      ],
      curly: ['error', 'multi-line'],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unnecessary-condition': [
        'error',
        { allowConstantLoopConditions: true },
      ],
    },
  },
  { files: ['test/**/*.ts', 'scripts/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts', 'webview/**/*.ts'],
    ignores: ['src/engine/{board,signs,step,stepper}.ts'],
    rules: {
      // Not `no-restricted-imports`, since each layer below replaces that rule's options.
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Literal.source[value=/\\u002Fshared-buffer$/]',
          message: 'Use a Board. src/engine/shared-buffer.ts explains why the buffer is private.',
        },
      ],
    },
  },
  layer('src/engine/**', []),
  layer('src/format/**', ['engine']),
  layer('src/look/**', ['engine']),
  layer('src/export/**', ['engine', 'format', 'look', 'python']),
  layer('src/trace/**', ['engine']),
  layer('src/check/**', CHECK_IMPORTS),
  ...STAGES.map(stage),
  layer('src/report/**', ['engine', 'look', 'check', 'node']),
  layer('src/cli/**', ['engine', 'format', 'look', 'export', 'check', 'report', 'node']),
  layer('src/host/**', ['engine', 'format', 'export', 'vscode']),
  layer('src/host/solutions/**', [
    'engine',
    'format',
    'trace',
    'export',
    'check',
    'vscode',
    'node',
  ]),
  layer('webview/**', ['engine', 'format', 'look', 'trace']),
  layer('webview/controls.ts', ['toolkit']),
);
