import type { UserRow } from '@millrace/store/server/access-tables';
import type { SqlUsers } from '@millrace/store/server/access-users';
import type { Clock } from '../clock.ts';
import { digestOf, newSecret } from './secrets.ts';
import { DAY, timestamp } from './times.ts';

export interface LinkIssuer {
  users: SqlUsers;
  clock: Clock;
  /** Where people reach the server. */
  url: string;
  issuerId?: string | undefined;
}

/**
 * A link that sets a user's password once. Its secret is in the fragment, which browsers send to
 * no server and so to no proxy's log.
 */
export async function issuePasswordLink(
  user: UserRow,
  { users, clock, url, issuerId }: LinkIssuer,
): Promise<{ link: string; expiresAt: string }> {
  const isInvitation = user.password_hash === null;
  const secret = newSecret();
  const expiresAt = timestamp(clock, isInvitation ? 7 * DAY : DAY);
  await users.putLink({
    user_id: user.id,
    hash: digestOf(secret),
    issuer_id: issuerId ?? null,
    expires_at: expiresAt,
  });
  return { link: `${url}/${isInvitation ? 'invite' : 'reset'}#token=${secret}`, expiresAt };
}
