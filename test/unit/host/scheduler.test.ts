import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { flatten } from '../../../src/engine/grid';
import { withDefaults } from '../../../src/engine/outcome';
import { Scheduler } from '../../../src/host/document/scheduler';
import { eventually } from '../../support/eventually';
import { WORKED, zeros } from '../../support/grids';
import { slowStrip } from '../../support/workloads';

const nextTurn = () => sleep(0);

const LONG = slowStrip(32_768, 21_844);
const saved = (grid, options = {}) => ({
  wanted: { grid: flatten(grid), options: withDefaults({ maxSteps: 1e12, ...options }) },
  final: true,
});
const edited = (grid, options = {}) => ({ ...saved(grid, options), final: false });

describe('the scheduler', () => {
  let scheduler, working;
  beforeEach(() => {
    const unfinished = (working = new Set());
    const started = (work) => {
      unfinished.add(work);
      void work.then(() => unfinished.delete(work));
    };
    scheduler = new Scheduler({ progressed() {}, started });
  });
  afterEach(() => {
    scheduler.pause();
    mock.restoreAll();
  });
  const reached = () => scheduler.simulation.run?.reached ?? 0;
  const endsAfter = (steps) => eventually(() => scheduler.simulation.outcome?.steps, steps);
  const advances = async () => {
    const before = reached();
    await eventually(() => reached() > before, true);
  };
  const holdsStill = async () => {
    await eventually(() => working.size, 0);
    const before = reached();
    // Timers fire in order, so a scheduler that was still at work would get a slice in each turn.
    for (let turn = 0; turn < 3; turn++) await nextTurn();
    assert.equal(reached(), before);
  };

  it('runs the first grid that it sees, saved or not', async () => {
    scheduler.review({ wanted: 'unreadable', final: true });
    scheduler.review(edited(WORKED.grid));
    await endsAfter(2);
    assert.ok(!scheduler.stale);
  });

  it('keeps an old run, as out of date, until the edit is saved or undone', async () => {
    scheduler.review(saved(WORKED.grid));
    const { simulation } = scheduler;
    for (const change of [edited(zeros(4, 5)), { wanted: 'unreadable', final: true }]) {
      scheduler.review(change);
      assert.ok(scheduler.stale);
      scheduler.review(edited(WORKED.grid));
      assert.ok(!scheduler.stale);
    }
    scheduler.review(saved(WORKED.grid));
    assert.equal(scheduler.simulation, simulation);
    scheduler.review(saved(zeros(4, 5)));
    await endsAfter(0);
  });

  it('runs at once for another stop rule or limit, and after the text was emptied', async () => {
    scheduler.review(saved(WORKED.grid));
    scheduler.review(edited(WORKED.grid, { maxSteps: 1 }));
    await endsAfter(1);
    scheduler.review({ wanted: 'blank', final: false });
    assert.equal(scheduler.simulation, undefined);
    scheduler.review(edited(zeros(2, 2), { maxSteps: 1 }));
    await endsAfter(0);
  });

  it('spends nothing on a run while it is out of date', async () => {
    scheduler.review(saved(LONG));
    await advances();
    scheduler.review(edited(WORKED.grid));
    await holdsStill();
    scheduler.review(edited(LONG));
    await advances();
  });

  it('leaves a cancelled run paused until it is asked for', async () => {
    const finished = scheduler.demand(saved(LONG));
    await advances();
    scheduler.pause();
    await finished;
    scheduler.review(saved(LONG));
    await holdsStill();
    void scheduler.demand(saved(LONG));
    await advances();
  });

  it('loses patience with a run that nobody asked for, and with no other', async () => {
    let now = 0;
    mock.method(Date, 'now', () => (now += 2000));
    scheduler.review(saved(LONG));
    while (scheduler.running) await nextTurn();
    assert.equal(scheduler.simulation.outcome, undefined);
    void scheduler.demand(saved(LONG));
    for (const until = now + 200_000; now < until;) await nextTurn();
    assert.ok(scheduler.running);
  });

  it('finishes the last of many quick changes, whenever it comes, and only that', async () => {
    for (let microtasks = 0; microtasks < 6; microtasks++) {
      scheduler.review(saved(zeros(2, 2)));
      for (let turn = 0; turn < microtasks; turn++) await Promise.resolve();
      scheduler.review(saved(LONG));
      const dropped = scheduler.simulation;
      scheduler.pause();
      scheduler.review(saved(WORKED.grid));
      const droppedAt = dropped.run?.reached;
      await endsAfter(2);
      await holdsStill();
      assert.equal(dropped.run?.reached, droppedAt);
    }
  });

  it('answers a demand only when that run is over', async () => {
    scheduler.review(saved(zeros(2, 2)));
    await scheduler.demand(edited(LONG, { maxSteps: 30_000 }));
    assert.equal(scheduler.simulation.outcome?.steps, 30_000);
  });
});
