import { z } from '@millrace/kit';
import type { UserRow } from '@millrace/store/server/access-tables';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import type { Caller } from '../caller.ts';
import { identityOf } from '../identity.ts';
import { newUser } from '../new-user.ts';
import { issuePasswordLink } from '../password-links.ts';
import { describeUser, newUsername, role, userReply } from '../schemas.ts';

const forAdmins = { group: 'Users', role: 'admin' } as const;

const linkReply = z.object({
  user: userReply,
  link: z.string().describe('It is shown once, and works once. Pass it on to the user.'),
  expiresAt: z.string(),
});

export function userRoutes({ users, copies, clock, url }: Accounts): Route[] {
  async function find(username: string): Promise<UserRow> {
    const user = await users.named(username.toLowerCase());
    if (!user) throw new ApiError(404, `There is no user "${username}".`);
    return user;
  }

  async function linkFor(user: UserRow, issuer: Caller) {
    const issuerId = identityOf(issuer).user?.id;
    const link = await issuePasswordLink(user, { users, clock, url: url(), issuerId });
    return { user: describeUser(user), ...link };
  }

  return [
    defineRoute({
      ...forAdmins,
      method: 'get',
      path: '/api/users',
      summary: 'List users',
      reply: z.object({ users: z.array(userReply) }),
      handle: async () => ({ users: (await users.list()).map(describeUser) }),
    }),

    defineRoute({
      ...forAdmins,
      method: 'post',
      path: '/api/users',
      summary: 'Invite a user, by a link that works once',
      audit: 'user.invite',
      status: 201,
      body: z.strictObject({ username: newUsername, role }),
      reply: linkReply,
      async handle({ caller, body, audit }) {
        const user = newUser(body.username, body.role, clock);
        if (!(await users.add(user))) {
          throw new ApiError(409, `There is already a user "${body.username}".`);
        }
        audit(body);
        return linkFor(user, caller);
      },
    }),

    defineRoute({
      ...forAdmins,
      method: 'patch',
      path: '/api/users/:username',
      summary: "Change a user's role, or disable or enable them",
      audit: 'user.change',
      body: z.strictObject({ role: role.optional(), isDisabled: z.boolean().optional() }),
      reply: userReply,
      async handle({ params, body, audit }) {
        const user = await find(params.username);
        const { role = user.role, isDisabled = user.is_disabled === 1 } = body;
        if (user.is_owner && (role !== 'admin' || isDisabled)) {
          throw new ApiError(409, 'The owner cannot be demoted or disabled.');
        }
        const changed = { ...user, role, is_disabled: Number(isDisabled) };
        await users.update(changed);
        audit({ role, isDisabled });
        return describeUser(changed);
      },
    }),

    defineRoute({
      ...forAdmins,
      method: 'delete',
      path: '/api/users/:username',
      summary: 'Remove a user, with their sessions and tokens',
      audit: 'user.remove',
      async handle({ params }) {
        const user = await find(params.username);
        if (user.is_owner) throw new ApiError(409, 'The owner cannot be removed.');
        await users.remove(user.id);
        await copies.noteChange();
      },
    }),

    defineRoute({
      ...forAdmins,
      method: 'post',
      path: '/api/users/:username/reset-link',
      summary: 'Make a link with which a user sets a new password',
      audit: 'user.reset-link',
      reply: linkReply,
      async handle({ caller, params }) {
        const user = await find(params.username);
        if (user.is_owner) {
          throw new ApiError(409, 'For the owner, run "millrace users reset-link" on the server.');
        }
        if (user.is_disabled) throw new ApiError(409, `Enable "${user.username}" first.`);
        return linkFor(user, caller);
      },
    }),
  ];
}
