import { describe, expect, test, vi } from 'vitest';
import type { SharedDatabase } from '../shared-database.ts';
import type { Database } from '../tables.ts';
import { besideRuns, inTurnOf } from '../turns.ts';
import { asAdmin, findPostgres, joinStore, networkTo, postgresForSuite } from './test-postgres.ts';

type Begin = (work: (transaction: Database) => Promise<unknown>) => Promise<unknown>;

const put = (key: string) => (database: Database) =>
  database.insertInto('block_state').values({ key, value: '1' }).execute();

/** Begins a transaction, and gives a function that lets it commit. */
function hold(begin: Begin): Promise<() => Promise<unknown>> {
  return new Promise((give) => {
    const whole = begin(async (transaction) => {
      await put('held')(transaction);
      await new Promise<void>((goOn) =>
        give(() => {
          goOn();
          return whole;
        }),
      );
    });
  });
}

function untilWaiting(shared: SharedDatabase, count: number) {
  const waiting = 'select from pg_locks where not granted';
  const options = { timeout: 30_000, interval: 10 };
  return vi.waitFor(
    async () => expect(await asAdmin(shared, waiting)).toHaveLength(count),
    options,
  );
}

describe.skipIf(!(await findPostgres()))('the store on PostgreSQL', () => {
  const newDatabase = postgresForSuite();
  async function twoStores() {
    const shared = await newDatabase();
    return { shared, one: await joinStore(shared), other: await joinStore(shared) };
  }

  test("a flow's turn holds up its own and plain ones, which hold up no other flow meanwhile", async () => {
    const { shared, one, other } = await twoStores();
    const commit = await hold((work) => inTurnOf(one.database, 'a', work));
    const own = inTurnOf(other.database, ['b', 'a'], put('own'));
    const plain = other.database.transaction().execute(put('plain'));
    await untilWaiting(shared, 2);

    await inTurnOf(other.database, 'c', put('beside'));
    await put('lone')(other.database);
    expect([await one.stateOf('own'), await one.stateOf('plain')]).toEqual([undefined, undefined]);
    await Promise.all([commit(), own, plain]);
    expect([await one.stateOf('own'), await one.stateOf('plain')]).toEqual([1, 1]);
  });

  test('a plain transaction holds up every write, and no read', async () => {
    const { shared, one, other } = await twoStores();
    const commit = await hold((work) => one.database.transaction().execute(work));
    const writes = [
      put('lone')(other.database),
      inTurnOf(other.database, 'a', put('turn')),
      besideRuns(other.database, put('import')),
    ];
    await untilWaiting(shared, 3);

    expect(await other.stateOf('lone')).toBeUndefined();
    await Promise.all([commit(), ...writes]);
    expect(await other.stateOf('lone')).toBe(1);
  });

  test('an import holds up no flow, even while a plain transaction waits for it', async () => {
    const { shared, one, other } = await twoStores();
    const commit = await hold((work) => besideRuns(one.database, work));
    const plain = other.database.transaction().execute(put('plain'));
    await untilWaiting(shared, 1);

    await inTurnOf(other.database, 'a', put('turn'));
    expect(await one.stateOf('turn')).toBe(1);
    await Promise.all([commit(), plain]);
  });

  test('a failed write leaves the store usable, and its presence whole', async () => {
    const { one } = await twoStores();
    const holder = one.presence.holder();
    await put('twice')(one.database);
    await expect(put('twice')(one.database)).rejects.toThrow('duplicate key');
    await expect(inTurnOf(one.database, 'a', put('twice'))).rejects.toThrow('duplicate key');
    await put('next')(one.database);
    expect([await one.stateOf('next'), one.presence.holder()]).toEqual([1, holder]);
    expect(await one.presence.isAlive(holder)).toBe(true);
  });

  test('a silent process loses its transaction and notices, and a healthy one keeps its own', async () => {
    const shared = { ...(await newDatabase()), leaseSeconds: 3 };
    const network = await networkTo(shared);
    const [healthy, cut] = [await joinStore(shared), await joinStore(network.shared)];
    const holder = cut.presence.holder();
    const noticed = new Promise<void>((resolve) => cut.presence.onLost(resolve));
    const commitHealthy = await hold((work) =>
      besideRuns(healthy.database, () => work(healthy.database)),
    );
    await healthy.database.deleteFrom('block_state').execute();
    const commitCut = await hold((work) => inTurnOf(cut.database, 'a', work));

    network.become('silent');
    await inTurnOf(healthy.database, 'a', put('next'));
    await noticed;

    expect(await healthy.presence.isAlive(holder)).toBe(false);
    await expect(commitCut()).rejects.toThrow('has not answered for a whole lease');
    await commitHealthy();
    expect(await healthy.stateOf('held')).toBeUndefined();
  });

  test('a lost connection is told of before a query fails, and later queries wait for a new one', async () => {
    const { shared, one } = await twoStores();
    const network = await networkTo(shared);
    const store = await joinStore(network.shared);
    const first = store.presence.holder();
    const events: string[] = [];
    store.presence.onLost(() => events.push('lost'));
    const commit = await hold((work) => one.database.transaction().execute(work));
    const failing = put('cut')(store.database).catch((error) => events.push(error.name));
    await untilWaiting(shared, 1);

    network.become('down');
    await failing;
    const waiting = put('later')(store.database);
    await commit();
    network.become('up');
    await waiting;

    expect(events).toEqual(['lost', 'ConnectionLostError']);
    expect(await one.presence.isAlive(store.presence.holder())).toBe(true);
    expect(await one.presence.isAlive(first)).toBe(false);
  });

  test('a token that was renewed while the connection was lost is kept', async () => {
    const network = await networkTo(await newDatabase());
    const { connections, presence } = await joinStore(network.shared);
    const keeper = { name: 'crm', owner: 'crm', signal: new AbortController().signal };
    async function change() {
      network.become('up');
      await new Promise<void>((resolve) => presence.onLost(resolve));
      return 'rotated';
    }
    await connections.kept.update({ ...keeper, change });
    expect(await connections.kept.read(keeper)).toBe('rotated');
  });
});
