import { readFileSync } from 'node:fs';
import rules from '../fixtures/rules.json';

export const known = (name: string) => rules.find((rule) => rule.name === name);
export const example = (name: string) => readFileSync(`examples/${name}.grid`, 'utf8');
export const asText = (grid: number[][]) => grid.map((cells) => `${cells.join(' ')}\n`).join('');
export const zeros = (rows: number, columns: number) =>
  Array.from({ length: rows }, () => new Array(columns).fill(0));

/** Gives seeded whole numbers below a bound, for grids too large to draw from fast-check. */
export const seededBelow = (seed: number) => (bound: number) =>
  (seed = (seed * 48271) % 2147483647 || 1) % bound;

export const WORKED = known('worked overflow example 1');
