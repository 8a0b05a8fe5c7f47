import { z } from '@millrace/kit';
import { ApiError } from '../../api/api-error.ts';
import { defineRoute, type Route } from '../../api/route.ts';
import type { Accounts } from '../accounts.ts';
import type { Caller } from '../caller.ts';
import type { Grant, Resource } from '../grants.ts';
import { asRole, identityOf } from '../identity.ts';
import { role, username } from '../schemas.ts';

const group = 'Grants';
const FLOW_LEVELS = ['viewer', 'operator', 'editor'] as const;
const CONNECTION_LEVELS = ['use', 'manage'] as const;

function grantList(levels: readonly Grant['level'][]) {
  const grant = z
    .strictObject({
      role: role.optional().describe('Everyone with this role or a higher one.'),
      user: username.optional().describe('A username.'),
      level: z.enum(levels),
    })
    .refine(
      ({ role, user }) => (role === undefined) !== (user === undefined),
      'Give either "role" or "user".',
    );
  return z.strictObject({
    grants: z.array(grant).max(1000).describe('An empty list brings back the default.'),
  });
}

type GrantList = z.output<ReturnType<typeof grantList>>;

const flowGrants = grantList(FLOW_LEVELS);
const connectionGrants = grantList(CONNECTION_LEVELS);

export function grantRoutes({ users, grants }: Accounts): Route[] {
  async function read(resource: Resource): Promise<GrantList> {
    const usernames = new Map((await users.list()).map(({ id, username }) => [id, username]));
    return {
      grants: grants
        .on(resource)
        .map(({ holder_kind, holder, level }) =>
          holder_kind === 'role'
            ? { role: asRole(holder), level }
            : { user: usernames.get(holder), level },
        ),
    };
  }

  async function resolve(list: GrantList): Promise<Grant[]> {
    const ids = new Map((await users.list()).map(({ id, username }) => [username, id]));
    const listed = new Set<string>();
    return list.grants.map(({ role, user = '', level }) => {
      const holder = role ?? ids.get(user);
      if (holder === undefined) throw new ApiError(400, `There is no user "${user}".`);
      if (listed.has(holder)) throw new ApiError(400, `"${role ?? user}" is listed twice.`);
      listed.add(holder);
      return { holder_kind: role ? 'role' : 'user', holder, level };
    });
  }

  async function managedBy(caller: Caller, name: string): Promise<Resource> {
    await grants.loadCreators();
    if (caller.mayOnConnection(name, 'manage')) return { kind: 'connection', name };
    throw new ApiError(403, `You may not manage the connection "${name}".`);
  }

  return [
    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/grants',
      group,
      summary: 'Say who has access to a flow',
      role: 'editor',
      reply: flowGrants,
      handle: ({ params }) => read({ kind: 'flow', name: params.flow }),
    }),

    defineRoute({
      method: 'put',
      path: '/api/flows/:flow/grants',
      group,
      summary: 'Set who has access to a flow, which need not exist yet',
      role: 'admin',
      audit: 'flow.grant',
      body: flowGrants,
      reply: flowGrants,
      async handle({ params, body, audit }) {
        const flow: Resource = { kind: 'flow', name: params.flow };
        await grants.set(flow, await resolve(body));
        audit({ grants: summaryOf(body) });
        return read(flow);
      },
    }),

    defineRoute({
      method: 'get',
      path: '/api/connections/:name/grants',
      group,
      summary: 'Say who has access to a connection that you manage',
      role: 'editor',
      reply: connectionGrants,
      handle: async ({ caller, params }) => read(await managedBy(caller, params.name)),
    }),

    defineRoute({
      method: 'put',
      path: '/api/connections/:name/grants',
      group,
      summary: 'Set who has access to a connection that you manage',
      role: 'editor',
      audit: 'connection.grant',
      body: connectionGrants,
      reply: connectionGrants,
      async handle({ caller, params, body, audit }) {
        const connection = await managedBy(caller, params.name);
        const wanted = await resolve(body);
        if (!identityOf(caller).mayUnder(wanted, connection, 'manage')) {
          throw new ApiError(400, 'That would lock you out. Grant yourself "manage" too.');
        }
        await grants.set(connection, wanted);
        audit({ grants: summaryOf(body) });
        return read(connection);
      },
    }),
  ];
}

function summaryOf({ grants }: GrantList): string {
  const holderOf = ({ role, user }: (typeof grants)[number]) => (role ? `role ${role}` : user);
  return grants.map((grant) => `${holderOf(grant)}: ${grant.level}`).join(', ');
}
