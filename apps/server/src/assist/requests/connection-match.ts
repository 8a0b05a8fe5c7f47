import { WrongCall } from '@millrace/host';
import { asList, textOf, z } from '@millrace/kit';
import { defineRoute, type Route } from '../../api/route.ts';
import type { SavedConnections } from '../../resources/saved-connections.ts';

const matchSchema = z.object({
  name: z.string(),
  url: z.string().describe('What a block that names this connection has as its `url`.'),
});

type Match = z.output<typeof matchSchema>;

export function connectionMatchRoute(connections: SavedConnections): Route {
  async function matchesOf(name: string, address: URL): Promise<Match[]> {
    try {
      const { baseUrl, otherOrigins } = (await connections.settingsOf(name)).settings;
      const origins = [baseUrl, ...asList(otherOrigins)].map((url) => URL.parse(textOf(url)));
      if (!origins.some((url) => url?.origin === address.origin)) return [];
      return [{ name, url: relativeTo(textOf(baseUrl), address.origin + address.pathname) }];
    } catch (error) {
      // One whose settings are wrong is of no use, and must not hide the others.
      if (error instanceof WrongCall) return [];
      throw error;
    }
  }

  return defineRoute({
    method: 'post',
    path: '/api/connection-matches',
    group: 'Proposals',
    summary: 'List the connections that you may use whose credentials may go to an address',
    role: 'editor',
    body: z.strictObject({ url: z.url({ protocol: /^https?$/ }) }),
    reply: z.object({ matches: z.array(matchSchema) }),
    async handle({ caller, body }) {
      const names = new Set((await connections.list(caller)).map(({ name }) => name));
      const found = await Promise.all([...names].map((name) => matchesOf(name, new URL(body.url))));
      return { matches: found.flat() };
    },
  });
}

function relativeTo(baseUrl: string, address: string): string {
  const base = baseUrl.replace(/\/$/, '');
  return address.startsWith(`${base}/`) ? address.slice(base.length) : address;
}
