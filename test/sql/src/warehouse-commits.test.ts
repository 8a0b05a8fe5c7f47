/* What can go wrong around a warehouse's transaction, and that none of it applies a load twice. */
import { RunTakenOver } from '@millrace/kit';
import { given, openTestStore, temporaryFolder } from '@millrace/testing';
import { StatementFailure } from '@millrace/testing/connectors/fakes/warehouse-tables';
import type { Work } from '@millrace/testing/connectors/fakes/warehouse-work';
import { describe, expect, it } from 'vitest';
import { countTo, execute, query, write } from './lab.ts';
import { emptyWarehouse, WAREHOUSES, type Warehouse } from './warehouses.ts';

const isTransaction = ({ sql }: Work) => sql.includes('BEGIN TRANSACTION');

/** Plain inserts, and a statement that counts the loads. */
async function site(warehouse: Warehouse) {
  const started = await emptyWarehouse(warehouse);
  const { lab, fake, stagingTables } = started;
  const table = await lab.table('id integer, name text');
  const totals = await lab.table('id integer, loads integer', '(1, 0)');
  const home = temporaryFolder();
  const blocks = {
    records: given([1, 2, 3].map((id) => ({ id, name: `name ${id}` }))),
    save: write('records', { table }),
    count: execute('records', `UPDATE ${totals} SET loads = loads + 1 WHERE id = 1`),
  };
  const load = (options = {}) => lab.run(blocks, { home, ...options });
  return {
    ...started,
    load,
    /** The same flow with nothing new to write, so that it only finishes the pending commit. */
    finishPending: () => lab.succeed({ records: given([]), save: blocks.save }, { home }),
    /** Its client gives up once the work has been sent, and the warehouse holds that work. */
    async abandon(isTheOne: (work: Work) => boolean, run = load): Promise<Work> {
      let held: Work | undefined;
      fake.work.onSubmit = (work) => {
        if (!isTheOne(work)) return undefined;
        held = work;
        fake.traffic.toThrottle = Infinity;
        return 'hold';
      };
      expect((await run()).error?.message).toMatch(/not published yet/);
      fake.traffic.toThrottle = 0;
      fake.work.onSubmit = undefined;
      if (!held) throw new Error('No such work was sent.');
      return held;
    },
    expectLoads(loads: number) {
      const sql = `SELECT (SELECT count(*) FROM ${table}), loads FROM ${totals}`;
      expect(fake.tables.run(sql).rows).toEqual([[BigInt(3 * loads), BigInt(loads)]]);
      expect(stagingTables()).toEqual([]);
    },
  };
}

it('publishes nothing if Snowflake does not see all the rows that it was sent', async () => {
  const { fake, load, finishPending, expectLoads } = await site(WAREHOUSES[1]);
  fake.work.onSubmit = ({ sql }) => {
    const batches = /SELECT DISTINCT batch FROM (\w+)/.exec(sql)?.[1];
    if (batches) fake.tables.run(`DELETE FROM ${batches}`);
    return undefined;
  };
  expect((await load()).error?.message).toMatch(/not published yet: .*staged 0 of 3 rows/);
  fake.work.onSubmit = undefined;
  await finishPending();
  expectLoads(1);
});

describe.each(WAREHOUSES)('$type', (warehouse) => {
  it('applies nothing for a worker that loses its run just before it takes a ticket', async () => {
    const { fake, load, expectLoads } = await site(warehouse);
    let isTaken = false;
    fake.work.onSubmit = ({ sql }) => {
      isTaken ||= sql.includes('INSERT INTO millrace_commits');
      return undefined;
    };
    const checkFence = () => (isTaken ? Promise.reject(new RunTakenOver()) : Promise.resolve());
    const store = Object.assign(await openTestStore(), { checkFence });
    await expect(load({ store })).rejects.toThrow(RunTakenOver);
    expectLoads(0);
  });

  it('applies a load once though the reply to every statement is lost', async () => {
    const { fake, load, expectLoads } = await site(warehouse);
    const seen = new Set<string>();
    fake.work.onSubmit = ({ sql }) => {
      if (seen.has(sql)) return undefined;
      seen.add(sql);
      return 'lose reply';
    };
    expect((await load()).error).toBeUndefined();
    expectLoads(1);
    expect(fake.work.all.filter(isTransaction)).toHaveLength(1);
  });

  it('does not repeat a transaction that committed after its client was gone', async () => {
    const at = await site(warehouse);
    (await at.abandon(isTransaction)).finish();
    await at.finishPending();
    at.expectLoads(1);
  });

  it.each([
    ['just before its ticket is voided', ({ sql }: Work) => sql.includes("'void'"), false],
    ['just before the transaction of the repeat', isTransaction, true],
  ])('applies a load once if the first try runs %s', async (_when, isMoment, isStopped) => {
    const at = await site(warehouse);
    const first = await at.abandon(isTransaction);
    at.fake.work.onSubmit = (work) => void (isMoment(work) && first.finish());
    await at.finishPending();
    at.expectLoads(1);
    expect(first.outcome).toBeDefined();
    expect(first.outcome instanceof StatementFailure).toBe(isStopped);
  });

  it('stops a late first try by its ticket alone, where it has no staging table', async () => {
    const { fake, lab, abandon } = await site(warehouse);
    const table = await lab.table('id integer, n integer', '(1, 0)');
    const home = temporaryFolder();
    const add = execute(undefined, `UPDATE ${table} SET n = n + 1 WHERE id = 1`);
    const first = await abandon(isTransaction, () => lab.run({ add }, { home }));
    await lab.succeed({ add: execute(undefined, 'SELECT 1') }, { home });
    first.finish();
    expect(fake.tables.run(`SELECT n FROM ${table}`).rows).toEqual([[1n]]);
  });

  it('drops what a try left when it ended while staging', async () => {
    const at = await site(warehouse);
    await at.abandon(({ sql }) => /^INSERT INTO millrace_staging|^-- Loads/.test(sql));
    expect(at.stagingTables()).toHaveLength(1);
    await at.finishPending();
    at.expectLoads(1);
  });

  it('tries again when the transaction gives way to another', async () => {
    const { fake, load, expectLoads } = await site(warehouse);
    let conflicts = 8;
    fake.work.onSubmit = (work) => {
      if (isTransaction(work) && conflicts-- > 0)
        work.outcome = new StatementFailure(fake.conflict);
      return undefined;
    };
    expect((await load()).error).toBeUndefined();
    expectLoads(1);
  });

  it('keeps the commit pending when the quota runs out before its transaction', async () => {
    const { fake, load, finishPending, expectLoads } = await site(warehouse);
    fake.work.onSubmit = ({ sql }) => {
      fake.traffic.isQuotaSpent ||= sql.includes('millrace_staging');
      return undefined;
    };
    expect((await load()).error?.message).toMatch(/not published yet.*quota is used up/);
    fake.work.onSubmit = undefined;
    fake.traffic.isQuotaSpent = false;
    await finishPending();
    expectLoads(1);
  });

  it('leaves nothing behind a refusal', async () => {
    const { fake, load, expectLoads } = await site(warehouse);
    fake.work.onSubmit = (work) => {
      if (isTransaction(work)) work.outcome = new StatementFailure('Access denied');
      return undefined;
    };
    expect((await load()).error?.message).toMatch(/refused the changes: .*Access denied/);
    expectLoads(0);
    expect(fake.tables.run('SELECT id FROM millrace_commits').rows).toEqual([]);
  });

  it('does not call it a refusal when the transaction fails after it has committed', async () => {
    const { fake, load, expectLoads } = await site(warehouse);
    fake.work.onSubmit = (work) => {
      if (!isTransaction(work)) return undefined;
      work.finish();
      work.outcome = new StatementFailure('The statement reached its timeout');
      return undefined;
    };
    expect((await load()).error).toBeUndefined();
    expectLoads(1);
  });

  it('refuses more statements than one request takes, and changes nothing', async () => {
    const { lab } = await emptyWarehouse(warehouse);
    const table = await lab.table('id integer, n integer');
    const each = { run: 'per-record', parameters: { n: 'n' } };
    const add = execute('numbers', `INSERT INTO ${table} VALUES (:n, 0)`, each);
    const { error } = await lab.run({ numbers: query(`${countTo(4)} LIMIT 1001`), add });
    expect(error).toMatchObject({ block: 'add', message: expect.stringMatching(/1,000 state/) });
    expect(await lab.rowsOf(table)).toEqual([]);
  });

  it('stages rows that fill several requests, though one of those runs twice', async () => {
    const { lab, fake } = await emptyWarehouse(warehouse);
    let first: Work | undefined;
    fake.work.onSubmit = (work) => {
      if (first || !work.sql.startsWith('INSERT INTO millrace_staging'))
        return void first?.finish();
      first = work;
      return 'hold, and lose reply';
    };
    const records = Array.from({ length: 30 }, (_, id) => ({ id, text: 'é'.repeat(50_000) }));
    await lab.load(records, { table: 'wide', create: true });
    const sql = 'SELECT count(*) AS n, sum(length(text)) AS size FROM wide';
    expect(await lab.select(sql)).toEqual([{ n: 30, size: 1_500_000 }]);
  });
});
