import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { findInterpreter } from '../../../src/check';
import WATCHDOG from '../../../src/python/harness/watchdog.py';

/** After how many ticks a call that never moves is overdue, given its processor time at each. */
async function countTicks(secondsAtTick: string) {
  const script = `${WATCHDOG}
tick = 0
process_time = lambda: ${secondsAtTick}
call = TimedCall(10)
while not call.is_overdue:
    tick += 1
    call.tick()
print(tick)`;
  const { executable } = await findInterpreter();
  return Number(execFileSync(executable, ['-'], { input: script }));
}

describe('the watchdog', () => {
  it('stops a call that has waited for three seconds', async () => {
    assert.equal(await countTicks('0'), 61);
  });

  it('does so too if the processor time moves in jumps, as on Windows', async () => {
    assert.equal(await countTicks('tick // 10 / 64'), 61);
  });

  it('gives a call that is busy at one point all of its processor time', async () => {
    assert.equal(await countTicks('tick / 20'), 201);
  });
});
