import type { UserRow } from '@millrace/store/server/access-tables';
import { ApiError } from '../../api/api-error.ts';
import type { Call } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import type { Caller } from '../caller.ts';
import { identityOf } from '../identity.ts';
import { describeUser } from '../schemas.ts';

/** Signs in a user who has proved who they are. The audit log names them, not the caller. */
export async function admit(
  user: UserRow,
  action: string,
  { request, response }: Pick<Call, 'request' | 'response'>,
  { sessions, throttle, auditLog }: Accounts,
) {
  await sessions.start(user, response);
  const { path, ip: address = '' } = request;
  await throttle.forgive(user.username, address);
  await auditLog.add({ actor: user.username, action, path, details: {}, address });
  return describeUser(user);
}

/** For what a token must not do, since it could then outlast its own expiry or revocation. */
export function signedInUser(caller: Caller): UserRow {
  const { user, bySession } = identityOf(caller);
  if (user && bySession) return user;
  throw new ApiError(403, 'A token cannot do this. Sign in with a password.');
}
