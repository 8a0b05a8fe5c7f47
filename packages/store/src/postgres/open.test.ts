import { randomBytes } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { checkServer } from './check-server.ts';
import { asAdmin, findPostgres, joinStore, networkTo, postgresForSuite } from './test-postgres.ts';

const newKey = () => randomBytes(32).toString('base64');

test('a version that is too old is refused', () => {
  const facts = { version: 13, encoding: 'UTF8', readOnly: 'off' };
  expect(() => checkServer(facts)).toThrow('It is PostgreSQL 13, and Millrace needs 14 or later.');
});

describe.skipIf(!(await findPostgres()))('opening the store on PostgreSQL', () => {
  const newDatabase = postgresForSuite();

  test("many may start at once, beside users' own tables, and every column is as SQLite's", async () => {
    const shared = await newDatabase();
    await asAdmin(shared, "create table runs (note text); insert into runs values ('mine')");
    const stores = await Promise.all(Array.from({ length: 6 }, () => joinStore(shared)));

    for (const store of stores) expect(await store.runs.list({ limit: 1 })).toEqual([]);
    expect(await asAdmin(shared, 'select * from public.runs')).toEqual([{ note: 'mine' }]);
    const types = `select distinct data_type, collation_name from information_schema.columns
      where table_schema = 'millrace' and table_name != 'schema_version' order by 1`;
    expect(await asAdmin(shared, types)).toEqual([
      { data_type: 'bigint', collation_name: null },
      { data_type: 'double precision', collation_name: null },
      { data_type: 'text', collation_name: 'C' },
    ]);
  });

  test('of first starts with different keys only one succeeds, and no key is refused', async () => {
    const shared = await newDatabase();
    const starts = await Promise.allSettled(
      [newKey(), newKey(), newKey()].map((key) => joinStore({ ...shared, key })),
    );
    const refusal = expect.stringContaining('another key than the one in MILLRACE_KEY');
    expect(starts.flatMap((start) => ('reason' in start ? [start.reason.message] : []))).toEqual([
      refusal,
      refusal,
    ]);

    vi.stubEnv('MILLRACE_KEY', undefined);
    await expect(joinStore({ ...shared, key: undefined })).rejects.toThrow('KEY is not set');
    vi.unstubAllEnvs();
  });

  test('a failure names its cause, and never the password', async () => {
    const shared = await newDatabase();
    await asAdmin(shared, "create role guest login password 'hunter2'");
    const withUrl = (parts: Partial<URL>) => Object.assign(new URL(shared.url), parts).href;
    const dead = await networkTo(shared);
    dead.become('down');
    const causes: [url: string, cause: string][] = [
      ['postgres://me:hunter2#@127.0.0.1/store', 'write # as %23'],
      [withUrl({ password: 'hunter2' }), 'password authentication failed'],
      [withUrl({ pathname: '/missing' }), 'database "missing" does not exist'],
      [dead.shared.url, 'PostgreSQL cannot be reached'],
      [withUrl({ username: 'guest', password: 'hunter2' }), 'needs CREATE on the database'],
      [(await newDatabase("encoding 'LATIN1' template template0")).url, 'encoding is LATIN1'],
    ];
    for (const [url, cause] of causes) {
      const message = await joinStore({ ...shared, url }).then(String, (error) => error.message);
      expect(message).toContain(cause);
      expect(message).not.toMatch(new RegExp(`hunter2|${new URL(shared.url).password}`));
    }
  });

  test('a user needs only to own the schema, and a newer schema is refused', async () => {
    const shared = await newDatabase();
    await asAdmin(
      shared,
      "create role own login password 'p'; create schema millrace authorization own",
    );
    const url = Object.assign(new URL(shared.url), { username: 'own', password: 'p' }).href;
    const { database } = await joinStore({ ...shared, url });

    await database.updateTable('schema_version').set({ version: 999 }).execute();
    await expect(joinStore(shared)).rejects.toThrow('A newer Millrace has written to it');
  });
});
