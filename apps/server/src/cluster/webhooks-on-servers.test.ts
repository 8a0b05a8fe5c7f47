import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fakeApi } from '@millrace/kit/fake-api';
import { SqlQueue } from '@millrace/store/server/queue';
import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { FakeClock } from '../test-clock.ts';
import { ADMIN_TOKEN } from '../test-server.ts';
import { eventually, withTwoServers } from './test-servers.ts';

const note = { type: 'log' };
const hooked = (settings: object, blocks: object = { note }) => ({
  triggers: { call: { type: 'webhook', auth: 'none', ...settings } },
  blocks,
});
const post = (server, body = {}, headers = {}) => server.call('POST', '/hooks/job', body, headers);
const statusesOf = (replies) => replies.map(({ status }) => status).sort();
const BATCH = { count: 1000, seconds: 600 };

describe.skipIf(!(await findPostgres()))('webhooks on two servers', () => {
  const twoServers = withTwoServers();
  const inTurns = (servers, count: number, bodyOf = (_n: number) => ({})) =>
    Promise.all(Array.from({ length: count }, (_, n) => post(servers[n % 2], bodyOf(n))));
  const gathered = ({ services }) =>
    services.store.database.selectFrom('batched_calls').selectAll().execute();

  test('callers get their replies, long or short, though no process tells another', async () => {
    const servers = await twoServers();
    await servers[0].publish('job', hooked({}, { note, reply: { type: 'respond' } }));
    const textOf = (n: number) => `${n}`.repeat(n < 4 ? 1 : 20_000);
    async function expectReplies() {
      const replies = await inTurns(servers, 8, (n) => ({ text: textOf(n) }));
      expect(replies.map(({ body }) => body.body.text)).toEqual(replies.map((_, n) => textOf(n)));
    }
    await expectReplies();
    for (const { services } of servers) {
      vi.spyOn(services.peers, 'tell').mockImplementation(() => {});
    }
    await expectReplies();
  });

  test('a caller hears nothing from a try that has lost its run', async () => {
    const [one] = await twoServers({ takesRuns: false });
    const { store, events } = one.services;
    await one.publish('job', hooked({ replySeconds: 60 }, { note, reply: { type: 'respond' } }));
    const answer = post(one);
    const runs = store.database.selectFrom('runs').select(['id', 'flow']);
    const run = await eventually(() => runs.executeTakeFirstOrThrow());
    const queue = new SqlQueue(store.database, store.presence);
    const late = await queue.claim(run);
    await queue.putBack(run);
    const present = await queue.claim(run);

    await queue.keepReply(late, 'failed');
    events.emit('reply', run.id, 'failed');
    expect((await runs.select('reply').executeTakeFirstOrThrow()).reply).toBeNull();
    await queue.keepReply(present, { status: 201, headers: {}, body: '{}' });
    expect((await answer).status).toBe(201);
  });

  test('a caller with no reply to come does not wait for later stages', async () => {
    const [[one], api] = await Promise.all([twoServers(), fakeApi(() => () => {})]);
    const reply = { type: 'respond', from: 'row' };
    const row = { type: 'map', with: { value: '$error("No")' } };
    const slow = { type: 'http.request', with: { url: api.url } };
    await one.publish('job', hooked({ replySeconds: 50 }, { row, reply, slow }));
    const { status, body } = await post(one);
    expect(status).toBe(500);
    const run = (await one.call('GET', `/api/runs/${body.runId}`)).body;
    expect(run).toMatchObject({ status: 'running', reply: null });
    await one.call('POST', `/api/runs/${body.runId}/cancel`);
  });

  test('events, batches and the limit on calls are those of both together', async () => {
    const clock = new FakeClock(new Date().toISOString());
    const servers = await twoServers({ clock });
    const rateLimit = { count: 30, seconds: 70 };
    await servers[0].publish('job', hooked({ eventId: 'body.event', batch: BATCH, rateLimit }));
    const replies = await inTurns(servers, 30, (n) => ({ event: Math.floor(n / 2) }));
    expect(new Set(replies.map(({ status, body }) => `${status} ${body.runId}`)).size).toBe(1);
    expect(await gathered(servers[0])).toHaveLength(15);

    const refused = await inTurns(servers, 2);
    expect(refused.map(({ headers }) => headers.get('retry-after'))).toEqual(['3', '3']);
    await clock.advance(5000);
    expect(statusesOf(await inTurns(servers, 4))).toEqual([202, 202, 429, 429]);
    await Promise.all(servers.map((server) => server.call('GET', '/api/refusals')));
    const { refusals } = (await servers[0].call('GET', '/api/refusals')).body;
    expect(refusals.reduce((sum, { count }) => sum + count, 0)).toBe(4);
  });

  test('the limit on the queue is that of both together', async () => {
    const servers = await twoServers({ takesRuns: false });
    const ask = { type: 'http.request', with: { method: 'POST', url: 'http://127.0.0.1:1' } };
    await servers[0].publish('job', hooked({ queueLimit: 5 }, { ask }));
    const replies = await inTurns(servers, 20);
    expect(replies.filter(({ status }) => status === 202)).toHaveLength(5);
    expect(new Set(statusesOf(replies))).toEqual(new Set([202, 429]));
    expect((await servers[1].call('GET', '/api/runs?flow=job')).body.total).toBe(5);
  });

  test('a renewed secret works on the other at once, and the old one does not', async () => {
    const [one, other] = await twoServers();
    await one.publish('job', hooked({ auth: 'secret', batch: BATCH }));
    const renew = async () =>
      (await one.call('POST', '/api/flows/job/webhooks/call/secret/renew', {})).body.secret;
    const statusWith = async (secret: string) =>
      (await other.call('POST', `/hooks/job?secret=${secret}`, {}, {})).status;
    const old = await renew();
    expect(await statusWith(old)).toBe(202);
    const renewed = await renew();
    expect([await statusWith(old), await statusWith(renewed)]).toEqual([401, 202]);
  });

  test('a capture takes a call that comes to the other server', async () => {
    const [one, other] = await twoServers();
    await one.publish('job', hooked({ batch: BATCH }));
    for (const isOwnAddress of [true, false]) {
      const { body } = await one.call('POST', '/api/flows/job/captures', { trigger: 'call' });
      const path = isOwnAddress ? new URL(body.url).pathname : '/hooks/job';
      await other.call('POST', path, { isOwnAddress }, {});
      const { record } = (await one.call('GET', `/api/flows/job/captures/${body.id}`)).body;
      expect(record.body).toEqual({ isOwnAddress });
    }
  });

  test.each(['request', 'answer'] as const)(
    "a call whose COMMIT's %s is lost is stored once",
    async (side) => {
      const [one] = await twoServers();
      await one.publish('job', hooked({ batch: BATCH }));
      // The first opens a batch, and the second joins it.
      for (const n of [1, 2]) {
        one.wire.loseCommit('insert into "batched_calls"', side);
        expect((await post(one)).status).toBe(202);
        expect(one.wire.hasLost()).toBe(true);
        expect(await gathered(one)).toHaveLength(n);
      }
    },
  );

  test('through a restart of PostgreSQL, just the calls that were accepted are stored', async () => {
    const servers = await twoServers();
    await servers[0].publish('job', hooked({ batch: { ...BATCH, count: 10_000 } }));
    const accepted: string[] = [];
    const statuses = new Set<number>();
    let isCalling = true;
    const callers = [...servers, ...servers].map(async (server) => {
      while (isCalling) {
        const id = randomUUID();
        const { status } = await post(server, { id });
        statuses.add(status);
        if (status === 202) accepted.push(id);
        await sleep(10);
      }
    });
    const moreAreAccepted = (before = accepted.length) =>
      eventually(() => expect(accepted.length).toBeGreaterThan(before + 20));

    await moreAreAccepted();
    await servers[0].postgres.restart(async () => {
      expect((await servers[1].call('GET', '/healthz')).status).toBe(503);
    });
    await moreAreAccepted();
    isCalling = false;
    await Promise.all(callers);
    const stored = (await gathered(servers[0])).map(({ record }) => JSON.parse(record).body.id);
    expect(stored.sort()).toEqual(accepted.sort());
    expect([202, 503]).toEqual(expect.arrayContaining([...statuses]));
  });

  test('a server with no database says so, takes nothing, and then catches up', async () => {
    const [one, other] = await twoServers();
    await one.publish('job', hooked({ batch: BATCH }));
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const watcher = new WebSocket(`${other.url.replace('http', 'ws')}/api/events`, { headers });
    await once(watcher, 'open');
    const closing = once(watcher, 'close');
    const probe = async () =>
      statusesOf(
        await Promise.all([one.call('GET', '/healthz'), one.call('GET', '/api/flows'), post(one)]),
      );

    one.wire.cut();
    expect(await probe()).toEqual([503, 503, 503]);
    await other.call('POST', '/api/flows/job/deactivate');
    one.wire.mend();
    await eventually(async () => expect(await probe()).toEqual([200, 200, 404]));
    expect(await gathered(one)).toEqual([]);
    // The word of the refusal was lost on its way.
    expect((await closing)[0]).toBe(1013);
  });
});
