import { MAX_CELLS } from '../engine/grid';
import { grouped } from '../engine/words';

export const MAX_TEXT_LENGTH = 32 * 1024 * 1024;

export const TOO_LONG = 'The text is past the limit of 32 MiB';
export const TOO_MANY_CELLS = `The grid is past the limit of ${grouped(MAX_CELLS)} cells (2048×2048)`;
export const VALUE_LIMIT = `the limit of ±${grouped(Number.MAX_SAFE_INTEGER)} (2^53 − 1)`;
