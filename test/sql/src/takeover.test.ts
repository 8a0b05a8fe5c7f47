import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openConnections } from '@millrace/host';
import {
  defineBlock,
  FatalError,
  incrementalShape,
  localDisk,
  RunTakenOver,
  z,
} from '@millrace/kit';
import { ReadPaused } from '@millrace/kit/http';
import { type DatabaseServer, findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { findMinio, type S3Server, startS3Server } from '@millrace/testing/storage';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Machine } from './machines.ts';

process.env.AWS_EC2_METADATA_DISABLED = 'true';
const isAtHand = (await findPostgres()) && (await findMinio());

describe.skipIf(!isAtHand)('a run that is given to another worker', { timeout: 240_000 }, () => {
  let postgres: DatabaseServer;
  let s3: S3Server;
  let target: pg.Pool;
  let variables: Record<string, string>;
  beforeAll(async () => {
    [postgres, s3] = await Promise.all([startPostgres(), startS3Server()]);
    target = new pg.Pool({ connectionString: postgres.url });
  }, 120_000);
  afterAll(async () => {
    await target?.end();
    await Promise.all([postgres?.stop(), s3?.stop()]);
  });

  async function twoMachines() {
    variables = {
      ...(await newSharedStore(postgres)),
      MILLRACE_CONNECTION_BUCKET: JSON.stringify(s3.connection),
      MILLRACE_CONNECTION_TARGET: JSON.stringify({ type: 'postgres', url: postgres.url }),
    };
    return [await Machine.start(variables), await Machine.start(variables)];
  }

  /** A sync of a record a page into a table and a file, both of which would show a repeat. */
  class Sync {
    readonly name = `t${randomUUID().slice(0, 8)}`;
    readonly pagesRead = [];
    size = 2;
    beforePage = (_page) => {};
    fileConnection = 'bucket';

    get flow() {
      const { name, fileConnection: connection } = this;
      const file = { path: `${name}.jsonl`, mode: 'append', ...(connection && { connection }) };
      return {
        [name]: { type: 'pages', with: { incremental: { field: 'id' } } },
        [`${name}Table`]: {
          type: 'sql.write',
          from: name,
          with: {
            connection: 'target',
            table: name,
            mode: 'insert',
            create: true,
            onFull: 'replace',
          },
        },
        [`${name}File`]: { type: 'file.write', from: name, with: file },
      };
    }

    readonly source = defineBlock({
      ...{ type: 'pages', kind: 'source', title: '', description: '', stateless: true },
      settings: z.object({ incremental: z.strictObject(incrementalShape) }),
      traits: ({ incremental }) => ({ incremental: { ...incremental, by: 'field', address: '' } }),
      start: () => ({ read: (_record, _scope, { resumeFrom }) => this.#pages(resumeFrom ?? 0) }),
    });

    async *#pages(done) {
      for (let id = done + 1; id <= this.size; id++) {
        await this.beforePage(id);
        this.pagesRead.push(id);
        yield { records: [{ id }], placeOf: () => `page ${id}`, resume: id };
      }
    }

    run(machine, options = {}, afterStep = undefined) {
      const inputs = { name: this.name };
      const flow = { inputs: { name: { type: 'string' } } };
      return machine.run(this.flow, { blocks: [this.source], flow, inputs, ...options }, afterStep);
    }

    async succeed(machine, options = {}) {
      const result = await this.run(machine, options);
      expect(result.error?.message).toBeUndefined();
      return result;
    }

    /** Gives nothing if the run ends with no such step. */
    async pause(machine, isPlace) {
      const id = await recordRun(machine);
      const [reached, woken] = [signal(), signal()];
      let hasPaused = false;
      const running = this.run(machine, { served: await machine.take(id) }, (step) => {
        if (hasPaused || !isPlace(step)) return undefined;
        hasPaused = true;
        reached.give();
        return woken.given;
      });
      await Promise.race([reached.given, running]);
      const wake = () => {
        woken.give();
        return running;
      };
      return hasPaused ? { id, wake } : undefined;
    }

    async expectEachRecordOnce({ store, directory }) {
      const ids = Array.from({ length: this.size }, (_, at) => at + 1);
      const { rows } = await target.query(`select id::int from ${this.name} order by id`);
      expect(rows.map(({ id }) => id)).toEqual(ids);
      const connections = openConnections(store, variables);
      const storage = this.fileConnection
        ? await connections.storage('bucket')
        : localDisk(directory);
      const call = { signal: new AbortController().signal };
      const lines = (await text(storage.read(`${this.name}.jsonl`, call))).trim().split('\n');
      await connections.close();
      expect(lines.map((line) => JSON.parse(line).id)).toEqual(ids);
      expect(await store.pointers.list({ block: this.name })).toMatchObject([{ value: this.size }]);
    }
  }

  const nthStep = (place) => {
    let steps = 0;
    return () => ++steps === place;
  };
  const foldersOf = ({ store: { home } }) =>
    existsSync(join(home, 'staging')) ? readdirSync(join(home, 'staging')) : [];
  const rowsOf = ({ store }, table) => store.database.selectFrom(table).selectAll().execute();

  test('paused at any step, the first changes nothing when it wakes after a newer commit', async () => {
    const [first, second] = await twoMachines();
    let place = 1;
    for (; ; place++) {
      const sync = new Sync();
      const paused = await sync.pause(first, nthStep(place));
      if (!paused) break;
      await sync.succeed(second, { served: await second.take(paused.id) });
      sync.size++;
      await sync.succeed(second);
      await expect(paused.wake(), `step ${place}`).rejects.toThrow(RunTakenOver);
      await sync.expectEachRecordOnce(second);
    }
    expect(place).toBeGreaterThan(10);
    const statuses = (await rowsOf(second, 'runs')).map(({ status }) => status);
    expect(new Set(statuses)).toEqual(new Set(['succeeded']));
    expect([...foldersOf(first), ...foldersOf(second)]).toEqual([]);
    expect([
      ...(await rowsOf(second, 'attempts')),
      ...(await rowsOf(second, 'carried_chunks')),
    ]).toEqual([]);
    expect(await s3.unfinishedUploads()).toEqual([]);
  });

  test('back in the same process, the earlier try is fenced though both publish at once', async () => {
    const [machine] = await twoMachines();
    const sync = new Sync();
    const paused = await sync.pause(machine, (step) => step === 'checkFence');
    const served = await machine.take(paused.id);
    let late: Promise<unknown> | undefined;
    const { status } = await sync.run(machine, { served }, (step) => {
      if (step === 'checkFence') late ??= paused.wake().catch((error) => error);
    });
    expect([status, await late]).toEqual(['succeeded', expect.any(RunTakenOver)]);
    await sync.expectEachRecordOnce(machine);
  });

  test("a late discard spares the successor's upload to the same path", async () => {
    const [machine] = await twoMachines();
    const connections = openConnections(machine.store, variables);
    onTestFinished(() => connections.close());
    const storage = await connections.storage('bucket');
    const call = { signal: new AbortController().signal };
    const file = join(machine.directory, 'new');
    writeFileSync(file, 'new');
    const staged = await storage.stage(
      { path: 'a', id: 'new', file, contentType: 'text/plain' },
      call,
    );
    const late = { ...call, checkFence: () => Promise.reject(new RunTakenOver()) };
    await expect(storage.discard({ path: 'a', id: 'old' }, late)).rejects.toThrow(RunTakenOver);
    await storage.publish(staged, call);
    expect(await text(storage.read('a', call))).toBe('new');
  });

  test('a file staged on an unshared disk is not taken for published, and is finished there', async () => {
    const [first, second] = await twoMachines();
    const sync = new Sync();
    sync.fileConnection = undefined;
    const paused = await sync.pause(first, (step) => step === 'checkFence');
    writeFileSync(join(second.directory, `${sync.name}.jsonl`), '{"id":0}\n');
    const { error } = await sync.run(second, { served: await second.take(paused.id) });
    expect(error.message).toContain('staged on another machine');
    await expect(paused.wake()).rejects.toThrow(RunTakenOver);
    await sync.succeed(first);
    await sync.expectEachRecordOnce(first);
  });

  test.each([
    { where: 'another machine', isSameHome: false, isDead: true, pages: [1, 2, 3, 4] },
    {
      where: 'its machine while it may write',
      isSameHome: true,
      isDead: false,
      pages: [1, 2, 3, 4],
    },
    { where: 'its machine once it is gone', isSameHome: true, isDead: true, pages: [3, 4] },
  ])('a checkpoint taken up on $where reads $pages', async ({ isSameHome, isDead, pages }) => {
    const [first, other] = await twoMachines();
    const second = isSameHome ? await Machine.start(variables, first.store.home) : other;
    const sync = new Sync();
    sync.size = 4;
    let checkpoints = 0;
    const paused = await sync.pause(first, (step) => step === 'stage' && ++checkpoints === 2);
    const served = await second.take(paused.id);
    if (isDead) await first.die();
    sync.pagesRead.length = 0;
    await sync.succeed(second, { served });
    expect(sync.pagesRead).toEqual(pages);
    await sync.expectEachRecordOnce(second);

    if (!isDead) await expect(paused.wake()).rejects.toThrow(RunTakenOver);
    await new Sync().succeed(await Machine.start(variables, first.store.home));
    expect(foldersOf(first)).toEqual([]);
  });

  test.each([
    { why: 'paused by a quota', failure: new ReadPaused('No more today.'), options: {} },
    { why: 'that failed', failure: new FatalError('It broke.'), options: { resume: true } },
  ])('a stage $why goes on from another machine', async ({ failure, options }) => {
    const [first, second] = await twoMachines();
    const sync = new Sync();
    sync.size = 6;
    sync.beforePage = (page) => (page === 5 ? Promise.reject(failure) : undefined);
    expect((await sync.run(first)).status).toBe('failed');
    sync.beforePage = () => {};
    sync.pagesRead.length = 0;
    await sync.succeed(second, options);
    expect(sync.pagesRead).toEqual([5, 6]);
    await sync.expectEachRecordOnce(second);
    expect([...foldersOf(first), ...(await rowsOf(second, 'carried_chunks'))]).toEqual([]);
  });
});

function signal() {
  let give = () => {};
  const given = new Promise<void>((resolve) => {
    give = resolve;
  });
  return { give, given };
}

async function recordRun({ store }): Promise<string> {
  const id = randomUUID();
  const names = { id, flow: 'test', mode: 'incremental', trigger: 'manual' };
  await store.runs.begin({
    ...names,
    inputs: {},
    inputsKey: '',
    startedAt: new Date().toISOString(),
  });
  return id;
}
