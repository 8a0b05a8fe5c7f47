import type { testServer } from '../test-server.ts';
import type { Role } from './caller.ts';

type TestServer = Pick<Awaited<ReturnType<typeof testServer>>, 'url' | 'call'>;

export const PASSWORD = 'a password for tests';

export function tokenIn(link: string | undefined): string | undefined {
  return link?.split('#token=')[1];
}

/** Calls as the browser would that got this reply's cookie. */
export function browserAfter(server: TestServer, reply: { headers: Headers }) {
  const cookie = reply.headers.get('set-cookie')?.split(';')[0] ?? '';
  return callerWith(server, { cookie, origin: server.url });
}

export function callerWith(server: TestServer, headers: Record<string, string>) {
  const call = (method: string, path: string, body?: unknown) =>
    server.call(method, path, body, headers);
  return { headers, call };
}

/** Invites a user, who sets `PASSWORD` and is then signed in. */
export async function signedInAs(server: TestServer, role: Role, username: string = role) {
  const invited = await server.call('POST', '/api/users', { username, role });
  const body = { token: tokenIn(invited.body.link), password: PASSWORD };
  const accepted = await server.call('POST', '/api/password-link/use', body, {});
  if (accepted.status !== 200) throw new Error(`Could not sign in: ${accepted.text}`);
  return browserAfter(server, accepted);
}
