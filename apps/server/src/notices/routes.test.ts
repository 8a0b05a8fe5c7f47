import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { given } from '@millrace/testing';
import { expect, it, vi } from 'vitest';
import { testServer } from '../test-server.ts';
import { testHook } from './test-hook.ts';

const PATIENCE = { timeout: 30_000 };

async function served(blocks: object, notices = {}) {
  const hook = await testHook();
  const server = await testServer();
  await server.publish('sync', { blocks, notices: { to: [{ url: hook.url }], ...notices } });
  const run = async (): Promise<string> =>
    (await server.call('POST', '/api/flows/sync/runs', {})).body.id;
  return { ...server, hook, run };
}

const failing = { type: 'fail', from: 'second', with: { message: 'No luck.' } };

it('names the stage in which a real run failed, and lists the notice', async () => {
  const blocks = { first: given([]), second: { ...given([{}]), after: 'first' }, failing };
  const { call, run, hook, url } = await served(blocks);
  const id = await run();
  const listed = async () => (await call('GET', '/api/flows/sync/notices')).body.notices;
  await vi.waitFor(
    async () => expect(await listed()).toMatchObject([{ status: 'sent' }]),
    PATIENCE,
  );
  expect(hook.posts).toMatchObject([
    {
      title: '"sync" failed at stage "second"',
      detail: expect.stringContaining('No luck.'),
      link: `${url}/runs/${id}#stage=second`,
    },
  ]);
});

it('tells of warnings if asked', async () => {
  const bad = { type: 'map', from: 'rows', onError: 'warn', with: { fields: { n: '$number(n)' } } };
  const { run, hook } = await served({ rows: given([{ n: 'x' }]), bad }, { warnings: true });
  await run();
  await vi.waitFor(() => expect(hook.kinds()).toEqual(['warning']), PATIENCE);
  expect(hook.posts[0]?.detail).toContain('bad: 1 rejected.');
});

it("fills a follower's inputs from the run before it", async () => {
  const write = (path: string) => ({ type: 'file.write', from: 'rows', with: { path } });
  const { call, publish, run, settings } = await served({
    rows: given([{ id: 1 }, { id: 2 }]),
    save: write('dump.csv'),
  });
  await publish('load', {
    inputs: { file: { required: true } },
    triggers: { after: { type: 'flow', flow: 'sync', inputs: { file: 'blocks.save.path' } } },
    blocks: {
      rows: given([{ file: '{{ $input.file }}', records: '{{ blocks.save.records }}' }]),
      save: write('seen.csv'),
    },
  });
  await run();
  await vi.waitFor(async () => {
    const { body } = await call('GET', '/api/runs?flow=load');
    expect(body.runs).toMatchObject([{ status: 'succeeded', trigger: 'flow' }]);
  }, PATIENCE);
  expect(readFileSync(join(settings.files, 'seen.csv'), 'utf8')).toBe('file,records\ndump.csv,2\n');
});

it('sends a test, and says what came of it for each recipient', async () => {
  const { call, publish, hook } = await served({ rows: given([]) });
  const to = [{ url: hook.url }, { connection: 'missing' }];
  await publish('sync', { blocks: { rows: given([]) }, notices: { to } });
  expect((await call('POST', '/api/flows/sync/notices/test')).body.deliveries).toEqual([
    { recipient: to[0], status: 'sent', error: null },
    { recipient: to[1], status: 'failed', error: expect.stringContaining('no connection') },
  ]);
  expect(hook.kinds()).toEqual(['test']);

  await publish('quiet', { blocks: { rows: given([]) } });
  expect((await call('POST', '/api/flows/quiet/notices/test')).status).toBe(409);
});
