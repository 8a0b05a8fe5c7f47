import type { PastRun } from '@millrace/store/server/test-history';
import { signedInAs } from '../access/test-users.ts';
import type { testServer } from '../test-server.ts';

export type TestServer = Awaited<ReturnType<typeof testServer>>;

export const PLAIN_FLOW = { blocks: { rows: { type: 'records', with: { rows: [{ n: 1 }] } } } };

/** `count` runs with the ids `NAME-0000` and on, a millisecond apart. */
export function pastRuns(
  name: string,
  count: number,
  start: number,
  more: Partial<PastRun> = {},
): PastRun[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `${name}-${String(index).padStart(4, '0')}`,
    started_at: new Date(start + index).toISOString(),
    ...more,
  }));
}

/** An operator who may not see the flow `secret`, and may only view the flow `watched`. */
export async function limitedOperator(server: TestServer) {
  const operator = await signedInAs(server, 'operator');
  const grant = (flow: string, one: object) =>
    server.call('PUT', `/api/flows/${flow}/grants`, { grants: [one] });
  await grant('secret', { role: 'editor', level: 'editor' });
  await grant('watched', { user: 'operator', level: 'viewer' });
  return operator;
}
