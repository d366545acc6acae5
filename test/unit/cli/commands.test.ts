import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { simulate } from '../../../src';
import { commandLine } from './program';

const GRID = '2 2 -1\n0 -1 0\n';

/** Stable only after 2,786,655 steps when it is 2,048 columns wide, and later still when wider. */
function slowGrid(columns: number): number[][] {
  const full = 2 * Math.floor(columns / 3);
  return [3, 2].map((value) => Array.from({ length: columns }, (_, at) => (at < full ? value : 0)));
}

/** Every cell is one item short of overflowing but one, which sets off waves that never end. */
function endlessGrid(side: number): number[][] {
  const inside = (at: number) => Number(at > 0) + Number(at < side - 1);
  return Array.from({ length: side }, (_, row) =>
    Array.from(
      { length: side },
      (_, column) => inside(row) + inside(column) - Number(row + column > 0),
    ),
  );
}

describe('the commands', () => {
  const cli = commandLine();
  const json = (args: string[], input: string) =>
    JSON.parse(cli.run([...args, '--json'], input).stdout);

  describe('list', () => {
    it('prints the grid and its overflowing cells', () => {
      assert.equal(
        cli.run(['list', '-'], GRID).stdout,
        'Read a 2×3 grid from <stdin>\n\n 2  2 -1\n 0 -1  0\n\n' +
          'Cell (0, 0) overflows: 2 items, 2 neighbours\n1 cell overflows\n',
      );
    });

    it('gives null when no cell overflows', () => {
      assert.deepEqual(json(['list', '-'], '1 0\n0 1'), { cells: null });
    });
  });

  describe('run', () => {
    it('prints the last grid and the outcome', () => {
      assert.equal(
        cli.run(['run', '-'], GRID).stdout,
        'Read a 2×3 grid from <stdin>\n\nStep 3\n1 1 0\n1 2 1\n\nStable after 3 steps (stop rule: stable)\n',
      );
      const titles = cli.run(['run', '-', '--frames'], GRID).stdout.match(/^St(art|ep.*)$/gm);
      assert.deepEqual(titles, ['Start', 'Step 1', 'Step 2', 'Step 3']);
    });

    it("lets the flag win over the file's stop rule", () => {
      const input = `# stop: takeover\n${GRID}`;
      assert.equal(json(['run', '-'], input).outcome, 'takeover');
      assert.equal(json(['run', '-', '--stop', 'stable'], input).outcome, 'stable');
    });

    const grids = {
      stable: [[0]],
      contested: [
        [2, 0, -2],
        [0, 0, 0],
      ],
      cycle: endlessGrid(150),
      limit: slowGrid(90),
    };
    for (const [kind, grid] of Object.entries(grids)) {
      it(`gives what the library gives for the outcome ${kind}`, () => {
        const { frame, ...outcome } = simulate(grid, { maxSteps: 2000 });
        assert.equal(outcome.outcome, kind);
        const args = ['run', '-', '--max-steps', '2,000'];
        const result = { ...outcome, last: frame(outcome.steps) };
        assert.deepEqual(json(args, JSON.stringify(grid)), result);
        const frames = Array.from({ length: outcome.steps }, (_, index) => frame(index + 1));
        assert.deepEqual(json([...args, '--frames'], JSON.stringify(grid)), { ...result, frames });
      });
    }

    const longRun = () =>
      cli.start(['run', '-', '--frames', '--max-steps', '1e15'], JSON.stringify(slowGrid(60_000)));
    const firstStep = async ({ stdout }: ReturnType<typeof longRun>) => {
      for await (const chunk of stdout.iterator({ destroyOnReturn: false })) {
        if (String(chunk).includes('Step ')) return;
      }
    };

    it('streams frames long before the end, and takes a closed pipe calmly', async () => {
      const child = longRun();
      await firstStep(child);
      child.stdout.destroy();
      assert.deepEqual(await Promise.all([text(child.stderr), once(child, 'exit')]), [
        '',
        [0, null],
      ]);
    });

    it('stops on Ctrl+C and says where', async function () {
      if (process.platform === 'win32') this.skip(); // There, any signal kills outright.
      const child = longRun();
      await firstStep(child);
      child.stdout.resume();
      child.kill('SIGINT');
      const [message, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
      assert.match(message, /^Stopped at step [\d,]+\n$/);
      assert.equal(status, 130);
    });
  });

  describe('export', () => {
    it('writes a file, or standard output', () => {
      assert.equal(cli.run(['export', '-', '--to', 'gif', '-o', 'run.gif'], GRID).status, 0);
      assert.equal(readFileSync(cli.path('run.gif'), 'latin1').slice(0, 6), 'GIF89a');
      const { stdout } = cli.run(['export', '-', '--to', 'text', '--steps', '1-2'], GRID);
      assert.deepEqual(stdout.match(/^Step.*/gm), ['Step 1', 'Step 2']);
    });

    it('leaves the folder as it was when it fails', () => {
      writeFileSync(cli.path('kept'), GRID);
      const before = readdirSync(cli.path());
      const failures: [string, string, RegExp][] = [
        ['- --to svg -o kept', JSON.stringify(slowGrid(90)), /such as --steps 0-199$/m],
        ['- --to unittest -o kept', '2 2\n2 2', /needs a run that ends/],
        ['- --to text --steps 0-9 -o kept', GRID, /has steps 0 to 3/],
        ['- --to text -o kept', '1 x', /is not a number/],
        ['kept --to text -o ./kept', '', /what the command reads/],
        ['- --to text -o absent/out', GRID, /^absent\/out: no such file/m],
        ['- --to text -o .', GRID, /this is a folder/],
      ];
      for (const [line, input, message] of failures) {
        const { status, stderr } = cli.run(['export', ...line.split(' ')], input);
        assert.match(stderr, message);
        assert.equal(status, 2);
      }
      assert.equal(readFileSync(cli.path('kept'), 'utf8'), GRID);
      assert.deepEqual(readdirSync(cli.path()), before);
    });
  });
});
