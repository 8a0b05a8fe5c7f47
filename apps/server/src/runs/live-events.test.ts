import { on, once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';
import { FakeClock } from '../test-clock.ts';
import { ADMIN_TOKEN, testServer } from '../test-server.ts';
import { MOST_MESSAGE_BYTES } from './event-digest.ts';
import { MOST_SOCKETS_OF_A_CALLER } from './live-events.ts';
import { limitedOperator } from './test-runs.ts';
import { CHECK_INTERVAL, SEND_INTERVAL } from './watchers.ts';

const AS_ADMIN = { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } };

async function watchedServer() {
  const clock = new FakeClock(new Date().toISOString());
  const server = await testServer({ clock });

  async function watch(query = '', options: ClientOptions = AS_ADMIN) {
    const socket = new WebSocket(`${server.url}/api/events${query}`, options);
    onTestFinished(() => socket.terminate());
    const messages = on(socket, 'message');
    const closed = new Promise<number>((resolve) => socket.on('close', resolve));
    await once(socket, 'open');
    const nextText = async () => String((await messages.next()).value[0]);
    return { socket, closed, nextText, next: async () => JSON.parse(await nextText()) };
  }

  const { events } = server.services;
  return { server, clock, events, watch, tick: () => clock.advance(SEND_INTERVAL) };
}

const counts = (records: number) => ({ in: records, out: records, rejected: 0, ports: {} });
const manyBlocks = Object.fromEntries(
  Array.from({ length: 2000 }, (_, index) => [`block${index}`, counts(index)]),
);

test('a flood of events becomes one message with the latest of each', async () => {
  const { events, watch, tick } = await watchedServer();
  const { next } = await watch();
  for (let records = 1; records <= 10_000; records++) {
    events.emit('progress', { id: 'long', flow: 'job', blocks: { rows: counts(records) } });
    events.emit('directRuns', 'hook', 3);
    events.emit('refusal', 'hook', 401);
    events.emit('log', { id: 'long', flow: 'job' });
  }
  events.emit('run', { id: 'short', flow: 'job', status: 'running' });
  events.emit('progress', { id: 'short', flow: 'job', blocks: {} });
  events.emit('run', { id: 'short', flow: 'job', status: 'failed' });
  await tick();
  expect(await next()).toEqual({
    events: [
      { type: 'directRuns', flow: 'hook', count: 30_000 },
      { type: 'refusals', flow: 'hook', status: 401, count: 10_000 },
      { type: 'log', id: 'long', flow: 'job' },
      { type: 'run', id: 'short', flow: 'job', status: 'failed' },
      { type: 'progress', id: 'long', flow: 'job', blocks: { rows: counts(10_000) } },
    ],
    missed: 0,
  });
});

test("a message has a size limit, and one run's watcher still hears of it", async () => {
  const { events, watch, tick } = await watchedServer();
  const [ofAll, ofOne] = [await watch(), await watch('?run=run-4999')];
  for (let index = 0; index < 5000; index++) {
    events.emit('run', { id: `run-${index}`, flow: 'job', status: 'succeeded' });
    if (index < 10)
      events.emit('progress', { id: `big-${index}`, flow: 'job', blocks: manyBlocks });
  }
  await tick();
  const text = await ofAll.nextText();
  expect(text.length).toBeLessThanOrEqual(MOST_MESSAGE_BYTES);
  expect(JSON.parse(text).events.length + JSON.parse(text).missed).toBe(5010);
  expect(await ofOne.next()).toMatchObject({ events: [{ id: 'run-4999' }], missed: 0 });
});

test('a watcher hears only of flows that it may view, and that it asked for', async () => {
  const { server, events, watch, tick } = await watchedServer();
  const { headers } = await limitedOperator(server);
  const [limited, choosy] = [await watch('', { headers }), await watch('?flow=secret')];
  for (const flow of ['secret', 'watched']) events.emit('directRuns', flow, 1);
  await tick();
  expect(await limited.next()).toMatchObject({ events: [{ flow: 'watched' }], missed: 0 });
  expect(await choosy.next()).toMatchObject({ events: [{ flow: 'secret' }] });
  await expect(watch('?flow=secret', { headers })).rejects.toThrow('404');
});

test('strangers, other sites, unknown filters and plain requests are refused', async () => {
  const { server, watch } = await watchedServer();
  const { headers } = await limitedOperator(server);
  await expect(watch('', {})).rejects.toThrow('401');
  const fromElsewhere = { headers: { ...headers, origin: 'https://other.example' } };
  await expect(watch('', fromElsewhere)).rejects.toThrow('403');
  await expect(watch('?flwo=job')).rejects.toThrow('400');
  await expect(watch('/more')).rejects.toThrow('404');
  expect((await server.call('GET', '/api/events')).status).toBe(426);
});

test("one caller's sockets are limited", async () => {
  const { watch } = await watchedServer();
  for (let open = 0; open < MOST_SOCKETS_OF_A_CALLER; open++) await watch();
  await expect(watch()).rejects.toThrow('429');
});

test('signing out closes the socket', async () => {
  const { server, clock, watch } = await watchedServer();
  const { headers, call } = await limitedOperator(server);
  const { closed } = await watch('', { headers });
  await call('DELETE', '/api/session');
  await clock.advance(CHECK_INTERVAL);
  expect(await closed).toBe(1008);
});

test('a socket that answers no ping is dropped, as is one that says too much', async () => {
  const { clock, watch } = await watchedServer();
  const talker = await watch();
  talker.socket.send('x'.repeat(200));
  expect(await talker.closed).toBe(1009);

  const silent = await watch('', { ...AS_ADMIN, autoPong: false });
  await clock.advance(2 * CHECK_INTERVAL);
  expect(await silent.closed).toBe(1006);
});

test('a reader that falls behind is dropped, before any ping would', async () => {
  const { events, watch, tick } = await watchedServer();
  const { socket, closed } = await watch();
  socket.pause();
  for (let passed = SEND_INTERVAL; passed < 2 * CHECK_INTERVAL; passed += SEND_INTERVAL) {
    for (const id of ['a', 'b']) events.emit('progress', { id, flow: 'job', blocks: manyBlocks });
    await tick();
    await setImmediate();
  }
  socket.resume();
  expect(await closed).toBe(1006);
});

test('a shutdown closes the socket, and says why', async () => {
  const { server, watch } = await watchedServer();
  const { closed } = await watch();
  await server.close();
  expect(await closed).toBe(1001);
});
