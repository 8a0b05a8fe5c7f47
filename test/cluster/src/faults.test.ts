import { apiAt } from '@millrace/server/test-server';
import { findPostgres } from '@millrace/testing/databases';
import { findMinio } from '@millrace/testing/storage';
import { expect, test } from 'vitest';
import type { HeldRead, Item } from './changing-api.ts';
import { BEAT_SECONDS, keepCalling, startWorld } from './faults-world.ts';
import { eventually } from './rig.ts';

type World = Awaited<ReturnType<typeof startWorld>>;
type Callers = ReturnType<typeof keepCalling>;

interface Outage {
  /** The first time of the flow `beat` that fell due with the store away. */
  firstBeat: number;
  endedBy: number;
}

const SYNCS = ['lake', 'table'];
const BEAT = BEAT_SECONDS * 1000;

/** Gives how many tries it took. */
function succeeded({ inStore }: World, { run }: HeldRead): Promise<number | undefined> {
  return eventually(async () => {
    const text = 'select status, error, tries::int from runs where id = $1';
    const [row] = await inStore<{ tries: number }>(text, [run]);
    expect(row).toMatchObject({ status: 'succeeded' });
    return row?.tries;
  });
}

/** Shows that the fault hit the run in flight. */
async function finishedElsewhere(world: World, held: HeldRead): Promise<void> {
  expect(await succeeded(world, held)).toBeGreaterThan(1);
  const lastReader = world.api.reads.findLast(({ run }) => run === held.run);
  expect(lastReader?.worker).not.toBe(held.worker);
}

async function killWorker(world: World, flow: string): Promise<void> {
  const held = await world.api.hold(flow);
  (await world.workerNamed(held.worker)).signalAll('SIGKILL');
  await Promise.all([finishedElsewhere(world, held), world.addWorker()]);
}

/** Its child lives on, gets its page once the run is another's, and goes on towards a commit. */
async function pauseSupervisor(world: World, flow: string): Promise<void> {
  const held = await world.api.hold(flow);
  const worker = await world.workerNamed(held.worker);
  worker.signal('SIGSTOP');
  await finishedElsewhere(world, held);
  held.release();
  await succeeded(world, await laterRead(world, held));
  worker.signal('SIGCONT');
}

async function pauseMachine(world: World, flow: string): Promise<void> {
  const held = await world.api.hold(flow);
  const worker = await world.workerNamed(held.worker);
  worker.signalAll('SIGSTOP');
  held.release();
  await finishedElsewhere(world, held);
  worker.signalAll('SIGCONT');
}

/** Of another run of the same flow. The child that lost the run may still be reading too. */
async function laterRead({ api }: World, { flow, run }: HeldRead): Promise<HeldRead> {
  for (;;) {
    const held = await api.hold(flow);
    held.release();
    if (held.run !== run) return held;
  }
}

async function killServer(world: World): Promise<void> {
  const holding = world.api.hold('answers');
  const reply = apiAt(world.doomed.url).call('POST', '/hooks/answers', {}, {});
  const held = await holding;
  world.doomed.signalAll('SIGKILL');
  await expect(reply).rejects.toThrow('fetch failed');
  held.release();
  await succeeded(world, held);
}

/** Keeps it down over a beat, which must fire once it is back. */
async function restartPostgres(world: World, { calls }: Callers): Promise<Outage> {
  const holds = await Promise.all(SYNCS.map(world.api.hold));
  const firstBeat = await eventually(async () => {
    const next = Math.max(...(await ticksFired(world)).beats) + BEAT;
    expect(next).toBeGreaterThan(Date.now());
    return next;
  });
  await world.postgres.restart(async () => {
    const { call } = apiAt(world.survivor.url);
    await eventually(async () => expect((await call('GET', '/healthz')).status).toBe(503));
    await eventually(() => expect(Date.now()).toBeGreaterThan(firstBeat));
  });
  const first = calls.length;
  await eventually(() =>
    expect(calls.slice(first).some(({ isAccepted }) => isAccepted)).toBe(true),
  );
  const endedBy = Date.now();
  for (const held of holds) expect(await succeeded(world, held)).toBeGreaterThan(1);
  await eventually(async () =>
    expect(Math.max(...(await ticksFired(world)).beats)).toBeGreaterThanOrEqual(firstBeat),
  );
  return { firstBeat, endedBy };
}

function repeatsIn<T>(values: readonly T[]): T[] {
  return values.filter((value, at) => values.indexOf(value) !== at);
}

/** A record that changed twice between two runs is rightly there only as it last was. */
function missingFrom(output: readonly Item[], { api }: World): Item[] {
  const changes = new Set(output.map(({ change }) => change));
  return [...api.items.values()].filter(({ change }) => !changes.has(change));
}

async function expectEachRecordOnce(world: World): Promise<void> {
  world.api.stopChanging();
  for (const read of [world.inLake, world.inTable]) {
    await eventually(async () => expect(missingFrom(await read(), world)).toEqual([]));
  }
  for (const flow of [...SYNCS, 'beat']) {
    const { status } = await apiAt(world.survivor.url).call(
      'POST',
      `/api/flows/${flow}/deactivate`,
    );
    expect(status).toBe(200);
  }
  const unsuccessful =
    "select flow, status, error from runs where status not in ('succeeded', 'cancelled')";
  await eventually(async () => expect(await world.inStore(unsuccessful)).toEqual([]));
  for (const read of [world.inLake, world.inTable]) {
    expect(repeatsIn((await read()).map(({ change }) => change))).toEqual([]);
  }
}

async function expectEachCallOnce(world: World, { calls }: Callers): Promise<void> {
  const written = (await world.callsWritten()).map(({ id }) => id);
  const accepted = calls.filter(({ isAccepted }) => isAccepted);
  expect(new Set(accepted.map(({ server }) => server)).size).toBe(2);
  expect(accepted.filter(({ id }) => !written.includes(id))).toEqual([]);
  expect(repeatsIn(written)).toEqual([]);
}

async function ticksFired({ inStore }: World) {
  const fired = await inStore<{ flow: string; tick: string }>('select * from fired');
  const beats = fired.filter(({ flow }) => flow === 'beat').map(({ tick }) => Date.parse(tick));
  return { all: fired.map(({ flow, tick }) => `${flow} ${tick}`), beats };
}

async function expectEachTickOnce(world: World, { firstBeat, endedBy }: Outage): Promise<void> {
  const { all, beats } = await ticksFired(world);
  expect(repeatsIn(all)).toEqual([]);

  const missed: number[] = [];
  for (let tick = Math.min(...beats); tick < Math.max(...beats); tick += BEAT) {
    // By the rule for missed times, if PostgreSQL was so slow to start that the next fell due too.
    const joinedNext = tick >= firstBeat && tick + BEAT < endedBy;
    if (!beats.includes(tick) && !joinedNext) missed.push(tick);
  }
  expect(missed).toEqual([]);
}

test.skipIf(!(await findPostgres()) || !(await findMinio()))(
  'every call, tick and record counts once, though workers, a server and PostgreSQL fail',
  { timeout: 900_000 },
  async () => {
    const world = await startWorld();
    const callers = keepCalling([world.doomed, world.survivor]);

    await killWorker(world, 'lake');
    await killWorker(world, 'table');
    await pauseSupervisor(world, 'lake');
    await pauseMachine(world, 'table');
    await killServer(world);
    const outage = await restartPostgres(world, callers);
    await callers.stop();

    await expectEachRecordOnce(world);
    await expectEachCallOnce(world, callers);
    await expectEachTickOnce(world, outage);
    // Those that were paused, or lost their database, are at work again.
    await eventually(async () => {
      const { body } = await apiAt(world.survivor.url).call('GET', '/api/workers');
      expect(body.workers).toHaveLength(3);
    });
  },
);
