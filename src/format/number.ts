// Reads the many spellings of a whole number, and detects thousands separators.
import { matchAt, type Span } from './text';

const DASHES = '−–—‐‑‒﹣－';
const [PLUS, COMMA, MINUS, POINT, ZERO, LOWER_E] = [43, 44, 45, 46, 48, 101];

/** Where a number's digits lie, and its value: NaN for a fraction, and never −0. */
export interface Numeral extends Span {
  value: number;
}

/**
 * Reads any spelling of a number at `start` into `numeral`, and says whether there was one.
 * It works on the digits, since a float would round 2.00000000000000001 to a whole number.
 */
export function readNumeral(
  text: string,
  start: number,
  decimalComma: boolean,
  numeral: Numeral,
): boolean {
  const comma = decimalComma ? COMMA : -1;
  const sign = signAt(text, start);
  const first = sign === 0 ? start : start + 1;
  let at = first;
  let point = -1;
  let significand = 0;
  let zeros = 0; // Held back from the significand until another digit follows them.
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === ZERO) {
      zeros++;
    } else if (code > ZERO && code <= ZERO + 9) {
      significand = scale(significand, zeros + 1) + (code - ZERO);
      zeros = 0;
    } else if (point < 0 && (code === POINT || (code === comma && isAmidDigits(text, at)))) {
      point = at;
    } else {
      break;
    }
  }
  if (at - first === (point < 0 ? 0 : 1)) return false;

  let power = zeros - (point < 0 ? 0 : at - point - 1);
  if (at < text.length && (text.charCodeAt(at) | 32) === LOWER_E) {
    const direction = signAt(text, at + 1);
    at += direction === 0 ? 1 : 2;
    if (!isDigitAt(text, at)) return false;
    let exponent = 0;
    while (isDigitAt(text, at)) exponent = exponent * 10 + (text.charCodeAt(at++) - ZERO);
    power += (direction || 1) * exponent;
  }

  numeral.start = start;
  numeral.end = at;
  if (significand === 0) numeral.value = 0;
  else numeral.value = power < 0 ? NaN : (sign || 1) * scale(significand, power);
  return true;
}

/**
 * The value that a user typed into one cell. Empty text is 0, and anything invalid is undefined.
 */
export function readCell(typed: string): number | undefined {
  const text = typed.trim() || '0';
  const numeral = { start: 0, end: 0, value: NaN };
  const isNumber = readNumeral(text, 0, true, numeral) && numeral.end === text.length;
  const isCell = isNumber && Number.isSafeInteger(numeral.value) && !hasThousands(text);
  return isCell ? numeral.value : undefined;
}

const GAP = '[ \\xa0\\u2009\\u202f]';
const LEAD = '[-−+]?[1-9]\\d{0,2}';
const GROUPED = new RegExp(`^${LEAD}([,.'’]|${GAP})\\d{3}(\\1\\d{3}){0,4}((?!\\1)[.,]\\d+)?$`);

/** Whether a text could be one number with thousands separators: `1,000`, `1.000`, `1 000,5`. */
export function hasThousands(text: string): boolean {
  return GROUPED.test(text);
}

const GROUPS = `${LEAD}(${GAP}\\d{3}){0,4}${GAP}`;
const LAST_GROUP = new RegExp(
  [
    // `1,000`: a cell would not be padded with zeros.
    `(?<=(?<![\\d.])[1-9]\\d?(,|${GAP}))0\\d\\d`,
    // `1 200` with a no-break space, where the next gap is not one.
    `(?<=(?<![-−+\\d.\\xa0])${LEAD}(?! )${GAP})\\d{3}(?!\\xa0)`,
    // `5;1 200` and `1 200;5`: a space, where tabs, semicolons or bars separate the other cells.
    `(?<=\\S[ \\t]{0,40}[\\t;|] {0,40}${GROUPS})\\d{3}(?= *([\\t;|]|$))`,
    `(?<=^[ |]{0,40}${GROUPS})\\d{3}(?= *[\\t;|][ \\t]*[^\\s#])`,
  ].join('|'),
  'my',
);

/**
 * Given three digits that more likely end the number before them than make a cell, as the `000` of
 * `1,000` does, returns the span of the whole number.
 */
export function findGroupedNumber(text: string, { start, end }: Span): Span | undefined {
  if (end - start !== 3 || !isDigitAt(text, start - 2)) return undefined;
  if (!matchAt(LAST_GROUP, text, start)) return undefined;
  for (start--; isDigitAt(text, start - 1);) start--;
  return { start, end };
}

/** Whether a number has a zero before its other digits, as `031` and `-01` have. */
export function startsWithZero(text: string, { start }: Span): boolean {
  const first = signAt(text, start) === 0 ? start : start + 1;
  return text.charCodeAt(first) === ZERO && isDigitAt(text, first + 1);
}

export const isAmidDigits = (text: string, at: number) =>
  isDigitAt(text, at - 1) && isDigitAt(text, at + 1);

function isDigitAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= ZERO && code <= ZERO + 9;
}

function signAt(text: string, at: number): -1 | 0 | 1 {
  const code = text.charCodeAt(at);
  if (code === PLUS) return 1;
  const isMinus = code === MINUS || (code > 127 && DASHES.includes(text[at]));
  return isMinus ? -1 : 0;
}

/** `value` × 10^`power`: exact while that is a safe integer, and past the limit otherwise. */
function scale(value: number, power: number): number {
  for (let left = Math.min(power, 16); left > 0; left--) value *= 10;
  return value;
}
