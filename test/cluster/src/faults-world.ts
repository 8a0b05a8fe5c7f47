/* The servers, flows and callers among which `faults.test.ts` makes things fail. */
import { setTimeout as sleep } from 'node:timers/promises';
import { GetObjectCommand, paginateListObjectsV2, S3Client } from '@aws-sdk/client-s3';
import { apiAt } from '@millrace/server/test-server';
import type { Member } from '@millrace/testing/cluster';
import { startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { type S3Server, startS3Server } from '@millrace/testing/storage';
import { onTestFinished } from 'vitest';
import { type Item, startChangingApi } from './changing-api.ts';
import { namedConnection, query, testCluster } from './rig.ts';

const LEASE_SECONDS = 4;
/** Well over a lease, for which a stopped process can keep others out of the store. */
export const BEAT_SECONDS = 12;
const CALL_MILLISECONDS = 1200;

const items = {
  type: 'http.list',
  with: {
    connection: 'api',
    url: '/items',
    headers: { 'x-flow': '{{ $run.flow }}', 'x-run': '{{ $run.id }}' },
    query: { since: '{{ $pointer }}' },
    records: 'results',
    paging: { type: 'cursor', next: 'next', param: 'after' },
    incremental: { field: 'change' },
  },
};

const every = (seconds: number) => ({ tick: { type: 'schedule', every: `${seconds}s` } });

/** Plain inserts and a file for each run, so that a record which is written twice shows. */
const insert = (from: string, table: string) => ({
  type: 'sql.write',
  from,
  with: { connection: 'warehouse', table, onFull: 'keep' },
});
const FLOWS = {
  lake: {
    triggers: every(2),
    blocks: {
      items,
      save: {
        type: 'file.write',
        from: 'items',
        with: { connection: 'lake', path: 'items/changes.jsonl', mode: 'per-run' },
      },
    },
  },
  table: { triggers: every(2), blocks: { items, save: insert('items', 'items') } },
  beat: { triggers: every(BEAT_SECONDS), blocks: { row: { type: 'map', with: { value: '1' } } } },
  calls: {
    triggers: { call: { type: 'webhook', auth: 'none' } },
    blocks: {
      row: { type: 'map', with: { fields: { id: 'body.id' } } },
      save: insert('row', 'calls'),
    },
  },
  answers: {
    triggers: { call: { type: 'webhook', auth: 'none', replySeconds: 120 } },
    blocks: {
      ask: {
        type: 'http.request',
        with: { connection: 'api', url: '/items?after=0', headers: items.with.headers },
      },
      reply: { type: 'respond', from: 'ask' },
    },
  },
};

/** A tick that finds a run waiting takes that run over, so the runs alone do not show every tick. */
const RECORD_TICKS = `
  create table fired (flow text, tick text);
  create function record_tick() returns trigger language plpgsql as $$ begin
    if new.request is distinct from old.request then
      insert into fired values (new.flow, substring(new.request from '"scheduledFor":"([^"]+)"'));
    end if;
    return null;
  end $$;
  create trigger record_tick after insert or update of request on runs
    for each row when (new.trigger = 'schedule') execute function record_tick()`;

export async function startWorld() {
  // The outputs have a PostgreSQL of their own, since a run may rightly fail while that is away.
  const [postgres, warehouse, s3, api] = await Promise.all([
    startPostgres(),
    startPostgres(),
    startS3Server(),
    startChangingApi(),
  ]);
  for (const service of [postgres, warehouse, s3, api]) onTestFinished(() => service.stop());
  await query(
    warehouse.url,
    'create table items (id int, change int); create table calls (id int)',
  );

  const shared = await newSharedStore(postgres, LEASE_SECONDS);
  const cluster = testCluster({
    ...shared,
    MILLRACE_WORKERS: '1',
    MILLRACE_CONNECTION_LAKE: JSON.stringify(s3.connection),
    MILLRACE_CONNECTION_WAREHOUSE: JSON.stringify({ type: 'postgres', url: warehouse.url }),
  });
  const workers: Promise<Member>[] = [];
  function addWorker(): Promise<Member> {
    const worker = cluster.addWorker({ environment: namedConnection(api.url, workers.length) });
    workers.push(worker);
    return worker;
  }
  const addServer = () =>
    cluster.addServer({ flags: ['--no-runs'], environment: namedConnection(api.url, -1) });
  const [doomed, survivor] = await Promise.all([
    addServer(),
    addServer(),
    addWorker(),
    addWorker(),
    addWorker(),
  ]);

  await query(shared.MILLRACE_DATABASE_URL, RECORD_TICKS);
  for (const [id, flow] of Object.entries(FLOWS)) await apiAt(doomed.url).publish(id, flow);
  return {
    ...{ postgres, api, doomed, survivor, addWorker },
    async workerNamed(name: string): Promise<Member> {
      const worker = await workers[Number(name)];
      if (!worker) throw new Error(`There is no worker "${name}".`);
      return worker;
    },
    inStore: <Row extends object>(text: string, values?: unknown[]) =>
      query<Row>(shared.MILLRACE_DATABASE_URL, text, values),
    inTable: () => query<Item>(warehouse.url, 'select id, change from items'),
    inLake: () => itemsIn(s3),
    callsWritten: () => query<{ id: number }>(warehouse.url, 'select id from calls'),
  };
}

/** Calls each server in a steady stream, whatever comes of it, until `stop`. */
export function keepCalling(servers: readonly Member[]) {
  const calls: { id: number; server: Member; isAccepted: boolean }[] = [];
  let isCalling = true;
  async function callOnAndOn(server: Member): Promise<void> {
    while (isCalling) {
      const call = { id: calls.length, server, isAccepted: false };
      calls.push(call);
      const reply = apiAt(server.url).call('POST', '/hooks/calls', { id: call.id }, {});
      call.isAccepted = (await reply.catch(() => undefined))?.status === 202;
      await sleep(CALL_MILLISECONDS);
    }
  }
  const calling = Promise.all(servers.map(callOnAndOn));
  function stop() {
    isCalling = false;
    return calling;
  }
  onTestFinished(() => void stop());
  return { calls, stop };
}

async function itemsIn({ connection }: S3Server): Promise<Item[]> {
  const { bucket: Bucket, endpoint, region, accessKeyId, secretAccessKey } = connection;
  const credentials = { accessKeyId, secretAccessKey };
  const client = new S3Client({ endpoint, region, credentials, forcePathStyle: true });
  const lines: string[] = [];
  for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix: 'items/' })) {
    for (const { Key } of page.Contents ?? []) {
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
      lines.push(...((await Body?.transformToString()) ?? '').split('\n'));
    }
  }
  client.destroy();
  return lines.filter((line) => line !== '').map((line) => JSON.parse(line));
}
