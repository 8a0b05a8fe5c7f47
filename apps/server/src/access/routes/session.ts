import { z } from '@millrace/kit';
import { useAllowances, waitForRoom } from '@millrace/store/server/allowances';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import { identityOf, STRANGER_NAME } from '../identity.ts';
import { hashPassword, isPassword } from '../passwords.ts';
import { newPassword, password, role, username, userReply } from '../schemas.ts';
import { HOUR } from '../times.ts';
import { admit, signedInUser } from './admit.ts';

const group = 'Sign-in';
const LOGGED_FAILURES = [{ key: 'logged failures', most: 100, milliseconds: HOUR }];

export function sessionRoutes(accounts: Accounts): Route[] {
  const { users, sessions, throttle, auditLog, store, clock } = accounts;

  /** Strangers cause these, so their number is bounded. */
  async function logFailure(actor: string, path: string, address: string): Promise<void> {
    if ((await useAllowances(store.database, LOGGED_FAILURES, clock.now())) > 0) return;
    const isLastThisHour = (await waitForRoom(store.database, LOGGED_FAILURES, clock.now())) > 0;
    const details = { isLastThisHour };
    await auditLog.add({ actor, action: 'session.refuse', path, details, address });
  }

  return [
    defineRoute({
      method: 'post',
      path: '/api/session',
      group,
      summary: 'Sign in, which sets the session cookie',
      role: 'public',
      body: z.strictObject({ username, password }),
      reply: userReply,
      async handle(call) {
        const { body, request } = call;
        const address = request.ip ?? '';
        const user = await users.named(body.username);
        const hash = user?.is_disabled ? undefined : user?.password_hash;
        const browser = sessions.knownBrowser(request, hash);
        const isRight = await throttle.guess({ username: body.username, address, browser }, () =>
          isPassword(body.password, hash),
        );
        if (user && isRight) return admit(user, 'session.start', call, accounts);
        // An unknown name may be a password typed in the wrong field.
        await logFailure(user?.username ?? STRANGER_NAME, request.path, address);
        throw new ApiError(401, 'The username or the password is wrong.');
      },
    }),

    defineRoute({
      method: 'get',
      path: '/api/session',
      group,
      summary: 'Say who the caller is',
      role: 'viewer',
      reply: z.object({ name: z.string(), role: role.optional(), username: z.string().optional() }),
      handle: ({ caller }) => ({
        name: caller.name,
        role: caller.role,
        username: identityOf(caller).user?.username,
      }),
    }),

    defineRoute({
      method: 'delete',
      path: '/api/session',
      group,
      summary: 'Sign out',
      role: 'viewer',
      audit: 'session.end',
      async handle({ caller, request, response }) {
        signedInUser(caller);
        await sessions.end(request, response);
      },
    }),

    defineRoute({
      method: 'put',
      path: '/api/session/password',
      group,
      summary: 'Change your password, which ends your other sessions',
      role: 'viewer',
      audit: 'password.change',
      body: z.strictObject({ current: password, password: newPassword }),
      async handle({ caller, body, request, response }) {
        const user = signedInUser(caller);
        const browser = sessions.knownBrowser(request, user.password_hash);
        const guesser = { username: user.username, address: request.ip ?? '', browser };
        const isRight = await throttle.guess(guesser, () =>
          isPassword(body.current, user.password_hash),
        );
        const hash = isRight ? await hashPassword(body.password) : undefined;
        if (!hash || !(await users.changePassword(user, hash))) {
          throw new ApiError(400, 'The current password is wrong.');
        }
        await sessions.start({ ...user, password_hash: hash }, response);
      },
    }),
  ];
}
