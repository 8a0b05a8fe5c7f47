import { WrongCall } from '@millrace/host';
import { suggest } from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import { SqlUsers } from '@millrace/store/server/access-users';
import { systemClock as clock } from '../clock.ts';
import { AuditLog } from './audit-log.ts';
import { issuePasswordLink } from './password-links.ts';
import { describeUser } from './schemas.ts';

/* For `millrace users`, which works on the home folder, whether or not a server is running. */

export async function listUsers({ database }: SqlStore) {
  return (await new SqlUsers(database).list()).map(describeUser);
}

/** With no username, it is for the owner. */
export async function makeResetLink(store: SqlStore, username: string | undefined, url: string) {
  const users = new SqlUsers(store.database);
  const user = await (username === undefined ? users.owner() : users.named(username.toLowerCase()));
  if (!user && username === undefined) {
    throw new WrongCall(
      `There is no owner in ${store.home}. Check --home, or run "millrace serve".`,
    );
  }
  if (!user) {
    const hint = suggest(
      username ?? '',
      new Set((await users.list()).map((each) => each.username)),
    );
    throw new WrongCall(`There is no user "${username}" in ${store.home}.${hint}`);
  }
  if (user.is_disabled) throw new WrongCall(`"${user.username}" is disabled.`);

  const link = await issuePasswordLink(user, { users, clock, url });
  await new AuditLog(store.database, clock).add({
    actor: 'command line',
    action: 'user.reset-link',
    path: '',
    details: { username: user.username },
    address: '',
  });
  return { username: user.username, ...link };
}
