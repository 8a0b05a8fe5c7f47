import type { Fake } from '@millrace/testing/connectors/fakes/traffic';
import { serveFake } from '@millrace/testing/storage';
import type { Fixture } from '../fixtures.ts';

export interface FakeService {
  fake: Fake;
  /** What the flow calls the connection. */
  name: string;
  connectionAt(origin: string): object;
  /** With which a script signs in. */
  token?: string;
}

/** The fake is served by this process, so its own work is in the time of both sides. */
export async function serve({
  fake,
  name,
  connectionAt,
  token = '',
}: FakeService): Promise<Fixture> {
  const { origin, stop } = await serveFake(fake);
  const env = {
    [`MILLRACE_CONNECTION_${name.toUpperCase()}`]: JSON.stringify(connectionAt(origin)),
    SERVICE_ORIGIN: origin,
    SERVICE_TOKEN: token,
  };
  return { inputs: {}, env, close: stop };
}
