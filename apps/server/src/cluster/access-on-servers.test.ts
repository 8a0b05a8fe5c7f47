import { once } from 'node:events';
import { FakeAuthorizationServer } from '@millrace/testing/connectors/fakes/authorization-server';
import { findPostgres } from '@millrace/testing/databases';
import { describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { callerWith, PASSWORD, signedInAs, tokenIn } from '../access/test-users.ts';
import { CHECK_INTERVAL } from '../runs/watchers.ts';
import { FakeClock } from '../test-clock.ts';
import type { TestSettings } from '../test-server.ts';
import { PUBLIC_URL, withTwoServers } from './test-servers.ts';

describe.skipIf(!(await findPostgres()))('access on two servers', () => {
  const twoServers = withTwoServers();

  async function withEditor(settings: TestSettings = {}) {
    const [one, other] = await twoServers(settings);
    vi.spyOn(one.services.peers, 'tell').mockImplementation(() => {});
    const { cookie } = (await signedInAs(one, 'editor', 'ada')).headers;
    const [onOne, onOther] = [one, other].map((server) =>
      callerWith(server, { cookie, origin: PUBLIC_URL }),
    );
    return { one, other, onOne, onOther, cookie };
  }

  test("either takes the other's setup link, and counts the other's wrong passwords", async () => {
    const [one, other] = await twoServers();
    const setUp = (server, issuer) => {
      const token = tokenIn(issuer.services.access.setupLink());
      return server.call('POST', '/api/setup', { token, username: 'ada', password: PASSWORD }, {});
    };
    expect([(await setUp(other, one)).status, (await setUp(one, one)).status]).toEqual([201, 409]);

    const guess = { username: 'ada', password: 'not the password' };
    const replies = await Promise.all(
      Array.from({ length: 14 }, (_, n) =>
        [one, other][n % 2].call('POST', '/api/session', guess, {}),
      ),
    );
    expect(replies.filter(({ status }) => status === 401)).toHaveLength(10);
    expect(replies.filter(({ status }) => status === 429)).toHaveLength(4);
  });

  test('a grant, and the disabling of a user, hold for the very next request', async () => {
    const { one, onOther } = await withEditor();
    await one.call('POST', '/api/flows', { id: 'job' });
    const status = async () => (await onOther.call('GET', '/api/flows/job')).status;
    expect(await status()).toBe(200);
    const grants = [{ role: 'admin', level: 'editor' }];
    expect((await one.call('PUT', '/api/flows/job/grants', { grants })).status).toBeLessThan(300);
    expect(await status()).toBe(404);
    await one.call('PATCH', '/api/users/ada', { isDisabled: true });
    expect(await status()).toBe(401);
  });

  test("a disabled user's socket on the other server closes at its next check", async () => {
    const clock = new FakeClock(new Date().toISOString());
    const { one, other, onOther } = await withEditor({ clock });
    const address = `${other.url.replace('http', 'ws')}/api/events`;
    const socket = new WebSocket(address, { headers: onOther.headers });
    await once(socket, 'open');
    const closing = once(socket, 'close');
    await one.call('PATCH', '/api/users/ada', { isDisabled: true });
    await clock.advance(CHECK_INTERVAL);
    expect((await closing)[0]).toBe(1008);
  });

  test('a connection is made once, and its sign-in may come back to the other server', async () => {
    const { other, onOne, onOther, cookie } = await withEditor();
    const service = new FakeAuthorizationServer();
    const connection = { name: 'crm', type: 'oauth2-refresh', settings: await service.start() };
    const made = await Promise.all(
      [onOne, onOther].map(({ call }) => call('POST', '/api/connections', connection)),
    );
    expect(made.map(({ status }) => status).sort()).toEqual([201, 409]);

    service.registeredUrl = `${PUBLIC_URL}/api/connections/crm/callback`;
    const { url } = (await onOne.call('POST', '/api/connections/crm/sign-in')).body;
    const back = service.allow(new URL(url).searchParams).replace(PUBLIC_URL, other.url);
    const reply = await fetch(back, { headers: { cookie }, redirect: 'manual' });
    const id = reply.headers.get('location').split('=')[1];
    expect((await onOne.call('GET', `/api/sign-in-outcomes/${id}`)).body.isConnected).toBe(true);
  });

  test("the files folder is said to be one server's", async () => {
    const [one] = await twoServers();
    const upload = await one.call('PUT', '/api/files/content?path=a.txt', 'text');
    for (const { body } of [upload, await one.call('GET', '/api/files')]) {
      expect(body.notice).toContain('storage connection');
    }
  });
});
