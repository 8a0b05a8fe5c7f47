import { addNotice } from '@millrace/store/server/outbox';
import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, test } from 'vitest';
import { NoticeWriter } from '../notices/notice.ts';
import { testHook } from '../notices/test-hook.ts';
import { TAKEN, unlessTaken } from './one-server.ts';
import { eventually, withTwoServers } from './test-servers.ts';

describe.skipIf(!(await findPostgres()))('work for one server at a time', () => {
  const twoServers = withTwoServers();
  const work = async () => 'done';

  test('is free once it is done, or its server is gone', async () => {
    const [one, other] = await twoServers();
    const tryOther = () => unlessTaken(other.services.store, 'chore', work);
    expect(await unlessTaken(one.services.store, 'chore', tryOther)).toBe(TAKEN);
    expect(await tryOther()).toBe('done');

    await unlessTaken(one.services.store, 'chore', async () => {
      one.wire.cut();
      await eventually(async () => expect(await tryOther()).toBe('done'));
    });
    one.wire.mend();
  });

  test('a notice that a server stored before it died is sent by another', async () => {
    const [[one, other], hook] = await Promise.all([twoServers(), testHook()]);
    await one.publish('job', {
      blocks: { note: { type: 'log' } },
      notices: { to: [{ url: hook.url }] },
    });
    const notice = JSON.stringify(new NoticeWriter(one.services.flows.get('job'), '').test('ada'));
    await one.close();
    const recipient = JSON.stringify({ url: hook.url });
    const row = { id: 'left', flow: 'job', recipient, notice, created_at: Date.now() };
    await addNotice(other.services.store.database, row);
    await eventually(() => expect(hook.posts).toMatchObject([{ id: 'left' }]));
  });
});
