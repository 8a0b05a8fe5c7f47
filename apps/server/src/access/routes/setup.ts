import { z } from '@millrace/kit';
import { Memos } from '@millrace/store/server/memos';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import { newUser } from '../new-user.ts';
import { hashPassword } from '../passwords.ts';
import { linkToken, newPassword, newUsername, userReply } from '../schemas.ts';
import { digestOf, newSecret } from '../secrets.ts';
import { DAY } from '../times.ts';
import { admit } from './admit.ts';

const LINKS = { name: 'setup link', milliseconds: 365 * DAY, size: 1000 };

/** The making of the owner. Each start has a new link, whose digest lets any server take it. */
export async function openSetup(accounts: Accounts) {
  const { users, clock, store, log } = accounts;
  const links = new Memos(LINKS, clock);
  let secret = (await users.owner()) ? undefined : newSecret();
  if (secret) await links.put(store.database, digestOf(secret), '');
  const hasOwner = () => new ApiError(409, 'This server already has an owner. Sign in.');

  const route = defineRoute({
    method: 'post',
    path: '/api/setup',
    group: 'Sign-in',
    summary: 'Create the owner with the link that the server printed, and sign in',
    role: 'public',
    status: 201,
    body: z.strictObject({ token: linkToken, username: newUsername, password: newPassword }),
    reply: userReply,
    async handle(call) {
      const { token, username, password } = call.body;
      if (await users.owner()) throw hasOwner();
      if ((await links.get(store.database, digestOf(token))) === undefined) {
        throw new ApiError(
          403,
          'This link does not work. Use the one printed at the latest start.',
        );
      }
      const password_hash = await hashPassword(password);
      const owner = { ...newUser(username, 'admin', clock), is_owner: 1, password_hash };
      if (!(await users.add(owner))) {
        if (await users.owner()) throw hasOwner();
        throw new ApiError(409, `There is already a user "${username}".`);
      }
      secret = undefined;
      return admit(owner, 'owner.create', call, accounts);
    },
  });

  async function withdraw(): Promise<void> {
    if (!secret) return;
    await links
      .take(store.database, digestOf(secret))
      .catch((err) => log.warn({ err }, 'Could not withdraw the setup link.'));
  }

  return { route, withdraw, link: () => secret && `${accounts.url()}/setup#token=${secret}` };
}
