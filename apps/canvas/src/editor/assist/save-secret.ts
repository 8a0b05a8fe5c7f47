import { ApiError, call } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Paste } from './paste/read-paste.ts';
import { unusedName } from './unused-name.ts';

const MOST_TRIES = 5;
const GENERAL_LABEL = /^(?:api\d*|apis|www|app|rest|hooks)$/;

/** Saves a connection that is named after the host, and gives its name. */
export async function saveSecret(
  { connection }: NonNullable<Paste['secret']>,
  address: string,
): Promise<string> {
  const labels = new URL(address).hostname.split('.');
  const own = labels.find(
    (label) => /^[a-z][\w-]{0,49}$/.test(label) && !GENERAL_LABEL.test(label),
  );
  const taken = (await call('GET /api/connections', {})).connections.map(({ name }) => name);
  for (let tries = 1; ; tries++) {
    const name = unusedName(taken, (suffix) => (own ?? 'api') + suffix);
    try {
      await call('POST /api/connections', { body: { name, ...connection } });
      await refresh('GET /api/connections');
      return name;
    } catch (error) {
      // The list leaves out those that this user may not use.
      const isTaken = error instanceof ApiError && [403, 409].includes(error.status);
      if (!isTaken || tries === MOST_TRIES) throw error;
      taken.push(name);
    }
  }
}
