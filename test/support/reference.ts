/** The rule written as plainly as possible, to hold the engine against. */
type Grid = number[][];

const cellsOf = (grid: Grid) => grid.flatMap((cells, r) => cells.map((_, c) => [r, c]));

const around = (grid: Grid, r: number, c: number) =>
  [
    [r - 1, c],
    [r, c - 1],
    [r, c + 1],
    [r + 1, c],
  ].filter(([y, x]) => grid[y]?.[x] !== undefined);

const isFull = (grid: Grid, r: number, c: number) =>
  grid[r][c] !== 0 && Math.abs(grid[r][c]) >= around(grid, r, c).length;

export const naiveList = (grid: Grid) => cellsOf(grid).filter(([r, c]) => isFull(grid, r, c));

export function naiveStep(grid: Grid): { next: Grid; contested?: number[] } {
  let contested: number[] | undefined;
  const full = grid.map((cells, r) => cells.map((_, c) => isFull(grid, r, c)));
  const next = grid.map((cells, r) =>
    cells.map((value, c) => {
      const signs = around(grid, r, c)
        .filter(([y, x]) => full[y][x])
        .map(([y, x]) => Math.sign(grid[y][x]));
      if (new Set(signs).size > 1) contested ??= [r, c];
      const kept = full[r][c] ? 0 : value;
      return signs.length === 0 ? kept : signs[0] * (Math.abs(kept) + signs.length);
    }),
  );
  return { next, contested };
}

export function naiveRun(grid: Grid, stop: string, maxSteps: number) {
  const frames = [grid];
  const seen = new Map<string, number>();
  for (let steps = 0; ; steps++) {
    const frame = frames[steps];
    const end = (outcome: string, more = {}) => ({
      frames,
      result: { outcome, stop, steps, ...more },
    });
    if (naiveList(frame).length === 0) return end('stable');
    const sides = new Set(frame.flat().filter(Boolean).map(Math.sign));
    if (stop === 'takeover' && sides.size === 1) return end('takeover');
    const start = seen.get(String(frame));
    if (start !== undefined) return end('cycle', { start, period: steps - start });
    seen.set(String(frame), steps);
    const { next, contested } = naiveStep(frame);
    if (contested) return end('contested', { cell: contested });
    if (steps === maxSteps) return end('limit');
    frames.push(next);
  }
}
