import { type ListedConnection, SIGN_IN_STATES, signInStateOf } from '@millrace/host/connections';
import { isFields, setting, z } from '@millrace/kit';
import type { Caller } from '../access/caller.ts';
import { defineRoute, type Route } from '../api/route.ts';
import type { Services } from '../services.ts';
import type { SavedConnections } from './saved-connections.ts';
import { tryConnection } from './try-connection.ts';

const common = { group: 'Connections', role: 'editor' } as const;

const settings = setting.literal().refine(isFields, 'Expected an object.');

const listedSchema = z.object({
  name: z.string(),
  type: z.string(),
  source: z.enum(['environment', 'saved', 'saved, overridden']),
  mayManage: z.boolean(),
  signIn: z
    .enum(SIGN_IN_STATES)
    .optional()
    .describe('Where a person gives it access: not yet, no longer, or as far as is known, done.'),
});

const detailSchema = listedSchema.extend({
  settings: setting.literal().describe('Without its secrets.'),
  hidden: z.array(z.string()).describe('The settings that it has, but which are never shown.'),
  usedBy: z.array(z.string()).describe('The published flows that name it, whoever may view them.'),
});

export function connectionRoutes(services: Services, connections: SavedConnections): Route[] {
  async function listedFor(caller: Caller, connection: ListedConnection) {
    return {
      ...connection,
      mayManage: caller.mayOnConnection(connection.name, 'manage'),
      signIn: await signInStateOf(connection, services.store, services.settings.environment),
    };
  }

  async function detailOf(name: string, caller: Caller) {
    const listed = await listedFor(caller, await connections.find(name, caller, 'manage'));
    return {
      ...listed,
      ...(await connections.settingsOf(name)),
      usedBy: connections.usersOf(name),
    };
  }

  return [
    defineRoute({
      ...common,
      method: 'get',
      path: '/api/connections',
      summary: 'List the connections that you may use',
      reply: z.object({ connections: z.array(listedSchema) }),
      async handle({ caller }) {
        const usable = await connections.list(caller);
        return { connections: await Promise.all(usable.map((each) => listedFor(caller, each))) };
      },
    }),

    defineRoute({
      ...common,
      method: 'post',
      path: '/api/connections',
      summary: 'Save a connection, encrypted; you may then manage it',
      status: 201,
      audit: 'connection.create',
      body: z.strictObject({ name: z.string(), type: z.string(), settings }),
      reply: detailSchema,
      async handle({ caller, body: { name, type, settings }, audit }) {
        await connections.create(name, type, settings, caller);
        audit({ name, type });
        return detailOf(name, caller);
      },
    }),

    defineRoute({
      ...common,
      method: 'get',
      path: '/api/connections/:name',
      summary: 'Get the settings of a connection that you manage, without its secrets',
      reply: detailSchema,
      handle: ({ caller, params }) => detailOf(params.name, caller),
    }),

    defineRoute({
      ...common,
      method: 'put',
      path: '/api/connections/:name',
      summary:
        'Replace its settings; a hidden one that is left out stays, unless it would go elsewhere',
      audit: 'connection.update',
      body: z.strictObject({ settings }),
      reply: detailSchema,
      async handle({ caller, params, body, audit }) {
        await connections.update(params.name, body.settings, caller);
        audit({ settings: Object.keys(body.settings).join(' ') });
        return detailOf(params.name, caller);
      },
    }),

    defineRoute({
      ...common,
      method: 'delete',
      path: '/api/connections/:name',
      summary: 'Delete a connection that no published flow names, with its tokens and grants',
      audit: 'connection.delete',
      handle: ({ caller, params }) => connections.delete(params.name, caller),
    }),

    defineRoute({
      ...common,
      method: 'post',
      path: '/api/connections/:name/test',
      summary: 'Call the service with a connection, changing nothing',
      audit: 'connection.test',
      body: z.strictObject({
        path: z.string().default('').describe('What to GET from an API, or the folder to list.'),
      }),
      reply: z.object({ works: z.boolean(), message: z.string() }),
      async handle({ caller, params, body }) {
        await connections.find(params.name, caller, 'use');
        return tryConnection(params.name, body.path, services);
      },
    }),
  ];
}
