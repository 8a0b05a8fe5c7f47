import { expect, it } from 'vitest';
import { testRig } from '../schedules/test-rig.ts';
import { isFollowed } from './followed.ts';

const START = '2027-01-01';

const after = (flow: string, more = {}) => ({
  triggers: { after: { type: 'flow', flow, ...more } },
});

it('starts the active flows that follow a success or a failure', async () => {
  const rig = await testRig(START);
  await rig.publish('load', after('dump', { mode: 'full' }));
  await rig.publish('repair', after('dump', { on: 'failure' }));
  await rig.publish('disabled', after('dump', { disabled: true }));
  await rig.publish('inactive', after('dump'));
  await rig.setActive('inactive', false);
  for (const status of ['succeeded', 'warned', 'cancelled'] as const) await rig.run('dump', status);
  const id = await rig.run('dump', 'failed', { error: 'No luck.', inputs: { region: 'eu' } });

  const load = { status: 'queued', trigger: 'flow', trigger_name: 'after', mode: 'full' };
  expect(await rig.runs('load')).toMatchObject([load, { ...load, chain: ['dump'] }]);
  expect([await rig.runs('disabled'), await rig.runs('inactive')]).toEqual([[], []]);
  expect((await rig.runs('repair')).map(({ record }) => JSON.parse(record ?? ''))).toEqual([
    {
      ...{ id, flow: 'dump', status: 'failed', mode: 'incremental', error: 'No luck.' },
      ...{ inputs: { region: 'eu' }, blocks: {} },
    },
  ]);
});

it('follows up once on each run that ended while it was down', async () => {
  const rig = await testRig(START);
  await rig.publish('load', after('dump'));
  await rig.stop();
  for (let count = 0; count < 120; count++) await rig.run('dump', 'succeeded');
  await rig.restartAt(START);
  await rig.restartAt(START);
  const records = (await rig.runs('load')).map(({ record }) => record);
  expect([records.length, new Set(records).size]).toEqual([120, 120]);
});

it('loses and repeats nothing when a round fails half-way', async () => {
  const rig = await testRig(START);
  await rig.publish('load', after('dump'));
  await rig.database.schema.alterTable('flow_health').renameTo('out_of_reach').execute();
  await rig.run('dump', 'succeeded');
  expect(await rig.runs('load')).toEqual([]);
  await rig.database.schema.alterTable('out_of_reach').renameTo('flow_health').execute();
  await rig.pass(60_000);
  expect(await rig.runs('load')).toHaveLength(1);
});

it('ends a circle, and says so in history', async () => {
  const rig = await testRig(START);
  await rig.publish('a', after('b'));
  await rig.publish('b', after('a'));
  await rig.run('a', 'succeeded');
  await rig.workOff();
  expect(await rig.runs('b')).toHaveLength(1);
  expect((await rig.runs('a'))[1]).toMatchObject({
    status: 'cancelled',
    error: expect.stringContaining('a → b → a'),
  });
});

it('ends a chain at 20 flows', async () => {
  const rig = await testRig(START);
  await rig.publish('last', after('dump'));
  for (const length of [18, 19]) {
    const chain = Array.from({ length }, (_, index) => `flow-${index}`);
    await rig.run('dump', 'succeeded', { request: { chain } });
  }
  expect((await rig.runs('last')).map(({ status }) => status)).toEqual(['queued', 'cancelled']);
});

it('fails a run that would overfill the queue, and keeps its record', async () => {
  const rig = await testRig(START);
  await rig.publish('load', after('dump', { queueLimit: 1 }));
  await rig.run('dump', 'succeeded');
  const id = await rig.run('dump', 'succeeded');
  expect(await rig.runs('load')).toMatchObject([
    { status: 'queued' },
    {
      status: 'failed',
      error: expect.stringContaining('queueLimit'),
      record: expect.stringContaining(id),
    },
  ]);
});

it('knows of which flows a success matters', async () => {
  const rig = await testRig(START);
  await rig.publish('load', after('followed'));
  await rig.publish('repair', after('only-on-failure', { on: 'failure' }));
  await rig.publish('told', { notices: { to: [{ email: 'ops@example.com' }] } });
  const ids = ['followed', 'only-on-failure', 'told', 'load'];
  expect(ids.filter((id) => isFollowed(rig.flows, id))).toEqual(['followed', 'told']);
});
