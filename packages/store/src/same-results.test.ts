import { randomBytes } from 'node:crypto';
import type { Intent, NewReject, Staged } from '@millrace/kit';
import { expect, test } from 'vitest';
import { openTestStore } from '../../testing/src/index.ts';
import { pointersOfFlow } from './server/flow-pointers.ts';
import { addNotice, firstWaiting } from './server/outbox.ts';
import { addPin, pinTotals, readPins } from './server/pins.ts';
import { addPastRuns } from './server/test-history.ts';
import type { SqlStore } from './sql-store.ts';

/* Where the two databases differ by nature. Like the others here, these run on both. */

const TIME = '2026-01-01T00:00:00.000Z';
/** Random, so that no index can compress it. */
const LONG = randomBytes(4000).toString('hex');
/** On Node 24, SQLite is given U+FFFD for half a pair, so records' keys reach the store as JSON. */
const ODD_KEYS = ['a\0b', 'a\u00010000b', 'a\ud800', 'b\udc00', 'a😀', LONG, `${LONG}\0é`];

const pointer = {
  ...{ id: 'p', flow: 'job', block: 'read', syncKey: '', scope: '', kind: null, value: null },
  ...{ floor: null, ceiling: null, wiring: null, updatedAt: TIME },
};

async function commit({ attempts }: SqlStore, staged: Partial<Staged>, state: Intent['state']) {
  const id = randomBytes(8).toString('hex');
  const job = { runId: 'run', flow: 'job', inputsKey: '', stage: 'main', directory: '' };
  await attempts.save({ id, ...job, locks: [], leftovers: [] });
  const nothing = { deliveries: [], rejects: [], replayed: [], floors: new Map() };
  const plain = { outputs: [], syncs: [], isFull: false, renewedBlocks: [], committedStage: null };
  const intent = { ...plain, state };
  await attempts.stage(id, { pointers: [pointer], ...nothing, ...staged }, { intent });
  await attempts.advance(id);
}

test('text is ordered by its bytes, and numbers have more than 32 bits', async () => {
  const { database } = await openTestStore();
  const nodes = ['B', 'Z', '_b', 'a', 'a\0', 'a\u0001', 'a b', 'a-c', 'ab', 'é'];
  for (const node of nodes.toReversed()) {
    await addPin(database, { flow: 'job', node, bytes: 2 ** 40, records: '[]' });
  }
  expect([...(await readPins(database, 'job')).keys()]).toEqual(nodes);
  expect(await pinTotals(database, 'job')).toEqual({ count: 10, bytes: 10 * 2 ** 40 });
});

test('keys of any length and any characters stay apart, and can be replaced', async () => {
  const store = await openTestStore();
  for (const round of ['first', 'second']) {
    const entries = ODD_KEYS.map((key, at) => [key, `${round} ${at}`] as const);
    const deliveries = entries.map(([key, hash]) => {
      return { pointerId: 'p', subject: key, key, hash, position: null };
    });
    const state = entries.map(([key, value]) => ({ key, value }));
    await commit(store, { deliveries }, state);

    for (const [key, value] of entries) {
      expect(await store.stateOf(key)).toBe(value);
      expect([...(await store.pointers.deliveredHashes('p', [key])).values()]).toEqual([value]);
    }
    expect((await store.pointers.deliveredHashes('p', [LONG])).get(LONG)).toBe(`${round} 5`);
  }
});

test("a reject keeps a long key and a NUL, and closes with that key's next delivery", async () => {
  const store = await openTestStore();
  const origin = { pointerId: 'p', key: LONG, position: 0.1 + 0.2 };
  const reject: NewReject = {
    ...{ id: 'r', runId: 'run', block: 'check', place: null, identity: 'r', origin },
    ...{ cause: 'Not \0 here.', record: { text: '\0\ud800' }, surroundings: null },
  };
  await commit(store, { rejects: [reject] }, []);
  const pages = [];
  for await (const page of store.rejects.pages({ flow: 'job' })) pages.push(page);
  expect(pages).toMatchObject([[reject]]);

  const delivery = { pointerId: 'p', subject: LONG, key: LONG, hash: 'h', position: null };
  await commit(store, { deliveries: [delivery] }, []);
  expect(await store.rejects.count({ flow: 'job' })).toBe(0);
});

test('a lock and a recipient may have long names', async () => {
  const { database, runs } = await openTestStore();
  const run = { flow: 'job', mode: 'full', trigger: 'manual', inputs: {}, inputsKey: '' } as const;
  for (const id of ['one', 'other']) await runs.begin({ ...run, id, startedAt: TIME });
  expect(await runs.lock(LONG, 'one')).toBeUndefined();
  expect(await runs.lock(LONG, 'other')).toEqual({ id: 'one', flow: 'job' });
  await runs.unlock([LONG], 'one');
  expect(await runs.lock(LONG, 'other')).toBeUndefined();

  const lane = { flow: 'job', recipient: LONG };
  await addNotice(database, { ...lane, id: 'n', notice: '{}', created_at: 1 });
  expect(await firstWaiting(database, lane)).toMatchObject({ id: 'n' });
});

test("a part of a run's id is found in either case", async () => {
  const { database, runs } = await openTestStore();
  await addPastRuns(database, [{ id: '01ab-cdef', started_at: TIME }]);
  for (const idPart of ['01AB', 'cDeF']) {
    expect(await runs.list({ idPart, limit: 2 })).toMatchObject([{ id: '01ab-cdef' }]);
  }
});

test("pages of a nested source's pointers have each once", async () => {
  const { database, pointers } = await openTestStore();
  const ids = Array.from({ length: 30 }, (_, number) => `p${number}`);
  for (const id of ids) await pointers.put({ ...pointer, id, scope: id });
  const found = [];
  for (let offset = 0; offset < ids.length; offset += 4) {
    found.push(...(await pointersOfFlow(database, 'job', { limit: 4, offset })));
  }
  expect(found.map(({ id }) => id).sort()).toEqual(ids.sort());
});
