// Takes one measurement in a fresh process, and prints it as JSON.
import { readFileSync } from 'node:fs';
import { complete } from '../../src/engine/job';
import { Run } from '../../src/engine/run';
import { readGrid } from '../../src/format/read';
import { overflow, Queue } from '../../src/index';

const read = (file: string) => readGrid(readFileSync(file, 'utf8')).grid;

function timed<Result>(action: () => Result) {
  const start = performance.now();
  const result = action();
  return { result, seconds: (performance.now() - start) / 1000 };
}

const probes = {
  /** Like the peers, this leaves out reading the file and laying out the grid. */
  stepping(file, maxSteps) {
    const grid = read(file);
    const timedRun = () => {
      const run = new Run(grid, { maxSteps: Number(maxSteps) });
      return { run, ...timed(() => run.finish()) };
    };
    const { run, seconds: cold } = timedRun();
    // A short run is over before the compiler has finished with it, so it is repeated.
    const warm = [];
    for (const end = Date.now() + 300; Date.now() < end;) warm.push(timedRun().seconds);
    const items = run.frame(run.reached).values.reduce((sum, value) => sum + Math.abs(value), 0);
    return {
      ...run.outcome,
      rows: grid.rows,
      columns: grid.columns,
      items,
      cold,
      seconds: warm.sort((a, b) => a - b)[warm.length >> 1],
    };
  },

  reading: (file) => timed(() => read(file).rows),

  wholeRun(file, maxSteps) {
    const run = new Run(read(file), { maxSteps: Number(maxSteps) });
    let [reached, repeatedAt] = [0, 0];
    const { seconds } = timed(() => {
      while (!run.advance())
        if (run.reached > reached) [reached, repeatedAt] = [run.reached, performance.now()];
    });
    const searching = (performance.now() - repeatedAt) / 1000;
    const seeks = Array.from({ length: 23 }, (_, i) => {
      return timed(() => complete(run.cursor().moveTo(Math.floor((run.reached * (i + 1)) / 23))))
        .seconds;
    });
    return { ...run.outcome, seconds, searching, slowestSeek: Math.max(...seeks) };
  },

  smallBoards(file) {
    const grids = JSON.parse(readFileSync(file, 'utf8'));
    const all = () => grids.reduce((steps, grid) => steps + overflow(grid, new Queue()), 0);
    all();
    const { result: steps, seconds } = timed(all);
    return { steps, seconds };
  },
};

const [name, ...args] = process.argv.slice(2);
console.log(JSON.stringify(probes[name](...args)));
