import { z } from '@millrace/kit';
import type { UserRow } from '@millrace/store/server/access-tables';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import { hashPassword } from '../passwords.ts';
import { describeUser, linkToken, newPassword, userReply } from '../schemas.ts';
import { digestOf } from '../secrets.ts';
import { timestamp } from '../times.ts';
import { admit } from './admit.ts';

const group = 'Sign-in';

export function linkRoutes(accounts: Accounts): Route[] {
  const { users, clock } = accounts;
  return [
    defineRoute({
      method: 'post',
      path: '/api/password-link/check',
      group,
      summary: 'Say whom an invitation or a reset link is for',
      role: 'public',
      body: z.strictObject({ token: linkToken }),
      reply: userReply,
      handle: async ({ body }) =>
        describeUser(linked(await users.ofLink(digestOf(body.token), timestamp(clock)))),
    }),

    defineRoute({
      method: 'post',
      path: '/api/password-link/use',
      group,
      summary: 'Set a password with an invitation or a reset link, and sign in',
      role: 'public',
      body: z.strictObject({ token: linkToken, password: newPassword }),
      reply: userReply,
      async handle(call) {
        const link = digestOf(call.body.token);
        // Checked first, so that a stranger cannot make the server hash.
        linked(await users.ofLink(link, timestamp(clock)));
        const hash = await hashPassword(call.body.password);
        const user = linked(await users.useLink(link, timestamp(clock), hash));
        return admit(user, 'password.set', call, accounts);
      },
    }),
  ];
}

function linked(user: UserRow | undefined): UserRow {
  if (user) return user;
  throw new ApiError(403, 'This link is wrong, used or expired. Ask an admin for a new one.');
}
