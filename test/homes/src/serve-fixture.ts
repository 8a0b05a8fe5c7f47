import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testServer } from '@millrace/server/test-server';
import { temporaryFolder } from '@millrace/testing';
import { expect } from 'vitest';
import {
  PASSWORD,
  PUBLIC_URL,
  putCompany,
  unpackFixture,
  WEBHOOK_SECRET,
  withSqlite,
} from './fixture.ts';

export type Fixture = ReturnType<typeof unpackFixture>;
type Server = Awaited<ReturnType<typeof testServer>>;

export const releasedHome = (): Fixture => unpackFixture('0.3.0', temporaryFolder());

export function serveFixture(
  { home, files }: Pick<Fixture, 'home' | 'files'>,
  variables: Record<string, string> = {},
): Promise<Server> {
  // A fixture's history only gets older.
  const environment = { MILLRACE_HISTORY_DAYS: '36500', ...variables };
  return testServer({ home, files, publicUrl: PUBLIC_URL, environment });
}

/** The run that was killed and the one behind it both end well, and load each company once. */
export async function expectInterruptedRunsToEnd({ call, ended }: Server, { files }: Fixture) {
  const { runs } = (await call('GET', '/api/runs?flow=loaded')).body;
  expect(runs).toHaveLength(2);
  for (const { id } of runs) {
    expect(await ended(id)).toMatchObject({ status: 'succeeded', error: null });
  }
  const loaded = withSqlite(join(files, 'warehouse.db'), (warehouse) =>
    warehouse.prepare('select name from companies order by id').pluck().all(),
  );
  expect(loaded).toEqual(['North', 'South']);
}

/** The server answers as the release did, lets its users in, and goes on with its sync. */
export async function expectWhole({ call, ended }: Server, { answers, token, files }: Fixture) {
  for (const [path, answer] of Object.entries(answers)) {
    expect((await call('GET', path)).body, path).toMatchObject(answer);
  }

  const owner = { username: 'owner', password: PASSWORD };
  const signIn = await call('POST', '/api/session', owner, { origin: PUBLIC_URL });
  expect(signIn.body).toMatchObject({ role: 'admin' });
  const editor = { authorization: `Bearer ${token}` };
  expect((await call('GET', '/api/session', undefined, editor)).body.role).toBe('editor');
  const sender = { authorization: `Bearer ${WEBHOOK_SECRET}` };
  expect((await call('POST', '/hooks/hooked', { id: 1, note: 'hi' }, sender)).status).toBe(202);

  putCompany(files, 2, 'Southern', '2026-02-01T00:00:00Z');
  const { body } = await call('POST', '/api/flows/merged/runs', {});
  expect(await ended(body.id)).toMatchObject({ status: 'succeeded', records: 1 });
  expect(readFileSync(join(files, 'companies.csv'), 'utf8').trim().split(/\r?\n/)).toEqual([
    'id,name,updated_at',
    '1,North,2026-01-01T00:00:00Z',
    '2,Southern,2026-02-01T00:00:00Z',
  ]);
}
