import assert from 'node:assert/strict';
import { Board } from '../../../src/engine/board';
import { Checkpoints } from '../../../src/engine/checkpoints';

describe('checkpoints', () => {
  for (const [rows, columns] of [
    [64, 64],
    [2048, 2048],
    [1, 2 ** 22],
  ]) {
    it(`of a ${rows}×${columns} run never take more than 40 buffers, or 104 MiB`, () => {
      const board = Board.of({ rows, columns, values: new Int8Array(rows * columns) });
      const snapshot = board.snapshot.bind(board);
      let buffers = 0;
      board.snapshot = (spare) => ((buffers += spare ? 0 : 1), snapshot(spare));
      const checkpoints = new Checkpoints();
      for (let step = 1; step <= 2000; step++) checkpoints.offer(step, board, 1.5e6);
      assert.ok(
        buffers <= 40 && buffers * snapshot().words.byteLength <= 104 * 2 ** 20,
        `${buffers}`,
      );
      assert.ok(checkpoints.latestUpTo(2000).step > 1500);
    });
  }
});
