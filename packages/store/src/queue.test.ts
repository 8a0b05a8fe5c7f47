import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RunTakenOver } from '@millrace/kit';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from './open.ts';
import { enqueue } from './server/enqueue.ts';
import { SqlQueue } from './server/queue.ts';

const flow = 'job';

async function queueOf(...ids: string[]) {
  const home = mkdtempSync(join(tmpdir(), 'millrace-'));
  const store = await openStore(home);
  onTestFinished(async () => {
    await store.close();
    rmSync(home, { recursive: true });
  });
  const { database, presence } = store;
  for (const id of ids) {
    await enqueue(database, { id, flow, version: 1, mode: 'incremental', trigger: 'manual' });
  }
  async function counts() {
    const rows = await database.selectFrom('run_counts').selectAll().execute();
    return Object.fromEntries(rows.map(({ status, count }) => [status, count]));
  }
  return { database, counts, queue: new SqlQueue(database, presence) };
}

test('claims that come together take each run once, and keep to the concurrency', async () => {
  const { queue, counts } = await queueOf('a', 'b', 'c');
  const limits = { concurrency: 2, now: 0 };
  const claims = await Promise.all([...'ccbbaa'].map((id) => queue.claim({ id, flow }, limits)));
  expect(claims.flatMap((run) => run?.id ?? []).sort()).toEqual(['a', 'b']);
  expect(await counts()).toEqual({ queued: 1, running: 2 });
});

test('the counts follow runs that are put back, ended and cancelled', async () => {
  const { queue, counts } = await queueOf('a', 'b', 'c');
  const [a, b] = [await queue.claim({ id: 'a', flow }), await queue.claim({ id: 'b', flow })];
  await queue.putBack(a);
  expect(await queue.end(b, 'running', { status: 'succeeded' })).toBe(true);
  expect(await queue.end({ id: 'b', flow }, 'queued', { status: 'failed' })).toBe(false);
  expect(await queue.cancelOldest(flow, 1)).toEqual(['a']);
  expect(await counts()).toEqual({ queued: 1, running: 0, succeeded: 1, cancelled: 1 });
});

test('a try that has lost its run can neither end it nor give it a reply', async () => {
  const { queue, database } = await queueOf('a');
  const late = await queue.claim({ id: 'a', flow });
  await queue.putBack(late);
  await queue.keepReply(await queue.claim({ id: 'a', flow }), 'none');

  await queue.keepReply(late, 'failed');
  await expect(queue.end(late, 'running', { status: 'failed' })).rejects.toThrow(RunTakenOver);
  expect(await database.selectFrom('runs').select(['status', 'reply']).execute()).toEqual([
    { status: 'running', reply: '"none"' },
  ]);
});
