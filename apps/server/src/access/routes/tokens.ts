import { randomUUID } from 'node:crypto';
import { z } from '@millrace/kit';
import type { ApiTokenRow } from '@millrace/store/server/access-tables';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import { type Caller, isAtLeast } from '../caller.ts';
import { role } from '../schemas.ts';
import { digestOf, newSecret } from '../secrets.ts';
import { DAY, timestamp } from '../times.ts';
import { signedInUser } from './admit.ts';

const forAnyUser = { group: 'API tokens', role: 'viewer' } as const;
const MOST_TOKENS_OF_A_USER = 100;

const newToken = z.strictObject({
  name: z.string().trim().min(1, 'Give it a name.').max(100).describe('What it is for.'),
  role: role.optional().describe('Your own role by default, and no higher.'),
  days: z.int().min(1).max(3650).optional().describe('Without this it never expires.'),
});

const tokenReply = z.object({
  id: z.string(),
  name: z.string(),
  username: z.string(),
  role,
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
});

export function tokenRoutes({ tokens, clock }: Accounts): Route[] {
  return [
    defineRoute({
      ...forAnyUser,
      method: 'get',
      path: '/api/tokens',
      summary: "List your tokens; an admin gets everyone's",
      reply: z.object({ tokens: z.array(tokenReply) }),
      handle: async ({ caller }) => ({
        tokens: (await tokens.list(limitedTo(caller))).map(describeToken),
      }),
    }),

    defineRoute({
      ...forAnyUser,
      method: 'post',
      path: '/api/tokens',
      summary: 'Create a token, while signed in with a password',
      audit: 'token.create',
      status: 201,
      body: newToken,
      reply: tokenReply.extend({ token: z.string().describe('It is shown only this once.') }),
      async handle({ caller, body, audit }) {
        const user = signedInUser(caller);
        const { name, role = user.role, days } = body;
        if (!isAtLeast(user.role, role)) {
          throw new ApiError(403, `A token's role cannot be above yours, which is ${user.role}.`);
        }
        if ((await tokens.list(user.id)).length >= MOST_TOKENS_OF_A_USER) {
          throw new ApiError(409, `You have ${MOST_TOKENS_OF_A_USER} tokens. Revoke one first.`);
        }
        // The prefix lets a scanner find one that has leaked.
        const token = `millrace_${newSecret()}`;
        const row = {
          id: randomUUID(),
          hash: digestOf(token),
          user_id: user.id,
          name,
          role,
          created_at: timestamp(clock),
          expires_at: days === undefined ? null : timestamp(clock, days * DAY),
        };
        await tokens.add(row);
        audit({ id: row.id, name, role });
        return { ...describeToken({ ...row, username: user.username }), token };
      },
    }),

    defineRoute({
      ...forAnyUser,
      method: 'delete',
      path: '/api/tokens/:id',
      summary: "Revoke a token of yours; an admin may revoke anyone's",
      audit: 'token.revoke',
      async handle({ caller, params, audit }) {
        const revoked = await tokens.revoke(params.id, limitedTo(caller));
        if (!revoked) throw new ApiError(404, `There is no token "${params.id}".`);
        audit(revoked);
      },
    }),
  ];
}

/** The user whose tokens the caller may see. An admin has no such limit. */
function limitedTo(caller: Caller): string | undefined {
  return caller.role === 'admin' ? undefined : signedInUser(caller).id;
}

function describeToken(token: ApiTokenRow & { username: string }): z.output<typeof tokenReply> {
  const { id, name, username, role } = token;
  return { id, name, username, role, createdAt: token.created_at, expiresAt: token.expires_at };
}
