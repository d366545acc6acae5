const filled = (rows: number, columns: number, value: (row: number, column: number) => number) =>
  Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => value(r, c)));

/** Two rows, 3 over 2 for `full` columns and then empty: small, and very slow to settle. */
export const slowStrip = (columns: number, full: number) =>
  filled(2, columns, (r, c) => (c < full ? 3 - r : 0));

/** One overflow tours every cell for ever, so the period is side². The side must be even. */
export function ring(side: number) {
  const turn = filled(side, side, (r, c) => {
    if (c === 0) return side * side - 1 - r;
    return r * (side - 1) + (r % 2 === 0 ? c - 1 : side - 1 - c);
  });
  return filled(side, side, (r, c) => {
    const around = [turn[r - 1]?.[c], turn[r + 1]?.[c], turn[r][c - 1], turn[r][c + 1]];
    return around.filter((other) => other > turn[r][c]).length;
  });
}
