import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { FakeBigQuery } from '@millrace/testing/connectors/fakes/bigquery';
import { FakeSnowflake } from '@millrace/testing/connectors/fakes/snowflake';
import {
  type DatabaseServer,
  findMariaDb,
  findMySql,
  startMariaDb,
  startMySql,
} from '@millrace/testing/databases';
import Sqlite from 'better-sqlite3';
import { type Fixture, salesFiles } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { serve } from './fake-service.ts';
import { runFixtureFlow } from './fixture-flow.ts';
import { scripted } from './scripted.ts';

interface Database {
  name: string;
  /** The scripts are `DRIVER-read` and `DRIVER-write`. */
  driver: string;
  size: number;
  lacks?: Job['lacks'];
  /** An empty database, as the connection `db`. */
  start(folder: string): Promise<Fixture>;
}

const connectedTo = (connection: object): Fixture => ({
  inputs: {},
  env: { MILLRACE_CONNECTION_DB: JSON.stringify(connection) },
});

async function sqlite(folder: string): Promise<Fixture> {
  const path = join(folder, 'sales.db');
  new Sqlite(path).close();
  return connectedTo({ type: 'sqlite', path });
}

function mysql({ url, stop }: DatabaseServer): Fixture {
  return { ...connectedTo({ type: 'mysql', url, allowPublicKeyRetrieval: true }), close: stop };
}

function bigQuery(): Promise<Fixture> {
  const fake = new FakeBigQuery();
  const connectionAt = (origin: string) => ({ type: 'bigquery', ...fake.settingsAt(origin) });
  return serve({ fake, name: 'db', connectionAt, token: fake.accounts.issueToken() });
}

function snowflake(): Promise<Fixture> {
  const fake = new FakeSnowflake();
  const connectionAt = (origin: string) => ({ type: 'snowflake', ...fake.settingsAt(origin) });
  return serve({ fake, name: 'db', connectionAt, token: fake.accessToken });
}

const DATABASES: readonly Database[] = [
  { name: 'sqlite', driver: 'sqlite', size: 500_000, start: sqlite },
  {
    name: 'mysql',
    driver: 'mysql',
    size: 300_000,
    lacks: async () => ((await findMySql()) ? undefined : 'MySQL, or `micromamba` on PATH'),
    start: async () => mysql(await startMySql()),
  },
  {
    name: 'mariadb',
    driver: 'mysql',
    size: 300_000,
    lacks: async () => ((await findMariaDb()) ? undefined : 'MariaDB'),
    start: async () => mysql(await startMariaDb()),
  },
  { name: 'bigquery', driver: 'bigquery', size: 50_000, start: bigQuery },
  { name: 'snowflake', driver: 'snowflake', size: 50_000, start: snowflake },
];

async function filledTable({ start }: Database, rows: number, folder: string): Promise<Fixture> {
  await salesFiles(rows, folder);
  const fixture = await start(folder);
  await runFixtureFlow('table-write', folder, fixture.env).catch(async (error) => {
    await fixture.close?.();
    throw error;
  });
  return fixture;
}

async function emptyTable(database: Database, rows: number, folder: string): Promise<Fixture> {
  const fixture = await filledTable(database, rows, folder);
  const takeRows = () => runFixtureFlow('table-take', folder, fixture.env);
  await takeRows();
  async function collect(file: string): Promise<void> {
    await takeRows();
    await rename(join(folder, 'out', 'result.jsonl'), file);
  }
  return { ...fixture, collect };
}

function tableJob(database: Database, action: 'read' | 'write'): Job {
  const { name, driver, size, lacks } = database;
  const table = action === 'read' ? filledTable : emptyTable;
  return {
    ...scripted(`${driver}-${action}`, size, (rows, folder) => table(database, rows, folder)),
    name: `${name}-${action}`,
    measured: { flow: `table-${action}` },
    ...(lacks && { lacks }),
  };
}

export const tableJobs: readonly Job[] = DATABASES.flatMap((database) => [
  tableJob(database, 'read'),
  tableJob(database, 'write'),
]);
