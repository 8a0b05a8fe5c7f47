import type { IncomingMessage } from 'node:http';
import { ApiError } from '../api/api-error.ts';
import type { Accounts } from './accounts.ts';
import { isAtLeast } from './caller.ts';
import { ADMIN_TOKEN_NAME, type Credentials, Identity, STRANGER_NAME } from './identity.ts';
import { digestOf, isSameSecret } from './secrets.ts';
import { checkHost, checkOrigin } from './site.ts';
import { timestamp } from './times.ts';

const STRANGER: Credentials = { name: STRANGER_NAME, role: undefined };

/** A probe may know the server by any name, and learns nothing private. */
const PROBE_PATH = /^\/healthz(?:\?|$)/;

export async function identify(request: IncomingMessage, accounts: Accounts): Promise<Identity> {
  const credentials = await credentialsOf(request, accounts);
  checkOrigin(request, accounts.settings, credentials.bySession ?? false);
  return new Identity(credentials, accounts.grants);
}

async function credentialsOf(request: IncomingMessage, accounts: Accounts): Promise<Credentials> {
  if (PROBE_PATH.test(request.url ?? '')) return STRANGER;
  // So a request sees the flows and grants that the one before it left, on whichever server.
  if (!(await accounts.copies.tryToCatchUp())) {
    throw new ApiError(503, 'The server cannot reach its database.', { retryAfterSeconds: 5 });
  }
  // Another scheme, such as Basic, is meant for a proxy.
  const bearer = /^bearer(?: +(.*))?$/i.exec(request.headers.authorization ?? '');
  // A browser adds no token by itself, so a rebinding page has none and any host name is safe.
  if (bearer) return bearerOf(bearer[1] ?? '', accounts);

  checkHost(request, accounts.settings);
  const user = await accounts.sessions.userOf(request);
  return user ? { name: user.username, role: user.role, user, bySession: true } : STRANGER;
}

async function bearerOf(
  secret: string,
  { settings, tokens, clock }: Accounts,
): Promise<Credentials> {
  const adminToken = settings.environment.MILLRACE_TOKEN;
  if (adminToken && isSameSecret(secret, adminToken))
    return { name: ADMIN_TOKEN_NAME, role: 'admin' };

  const found = await tokens.userOf(digestOf(secret), timestamp(clock));
  if (!found) throw new ApiError(401, 'The token is wrong, expired or revoked.');
  const { token_name, token_role, ...user } = found;
  const role = isAtLeast(user.role, token_role) ? token_role : user.role;
  return { name: `${user.username} (${token_name})`, role, user };
}
