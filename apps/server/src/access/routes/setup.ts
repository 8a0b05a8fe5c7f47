import { z } from '@millrace/kit';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import { newUser } from '../new-user.ts';
import { hashPassword } from '../passwords.ts';
import { linkToken, newPassword, newUsername, userReply } from '../schemas.ts';
import { isSameSecret, newSecret } from '../secrets.ts';
import { admit } from './admit.ts';

/** The making of the owner. The link's secret is never stored: each start has a new one. */
export async function openSetup(accounts: Accounts) {
  const { users, clock } = accounts;
  let secret = (await users.owner()) ? undefined : newSecret();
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
      if (secret === undefined) throw hasOwner();
      if (!isSameSecret(token, secret)) {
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

  return { route, link: () => secret && `${accounts.url()}/setup#token=${secret}` };
}
