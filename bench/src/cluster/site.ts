import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, type Member } from '@millrace/testing/cluster';
import { startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import pg from 'pg';
import { CLI } from '../paths.ts';
import { inNewFolder, TOKEN } from '../server/programs.ts';

const POLL_MILLISECONDS = 100;

/** A PostgreSQL, a server that takes no runs, and workers with their default settings. */
export class Site {
  readonly workers: Member[] = [];

  constructor(
    readonly folder: string,
    readonly server: Member,
    private readonly database: pg.Pool,
    private readonly cluster: Cluster,
  ) {}

  async growTo(count: number): Promise<void> {
    // One folder of files for all, so that an output is found whichever worker wrote it.
    const flags = ['--files', join(this.folder, 'files')];
    while (this.workers.length < count) this.workers.push(await this.cluster.addWorker({ flags }));
  }

  /** The one number that a query gives. */
  async numberOf(sql: string, ...values: string[]): Promise<number> {
    const { rows } = await this.database.query({ text: sql, values, rowMode: 'array' });
    return Number(rows[0]?.[0]);
  }

  async post(path: string, body: object): Promise<string> {
    const response = await fetch(this.server.url + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
    return text;
  }

  /** Runs a flow, and gives the seconds from the call to the end that the store records. */
  async secondsToRun(flow: string, inputs: object): Promise<number> {
    const calledAt = Date.now();
    const { id } = JSON.parse(await this.post(`/api/flows/${flow}/runs`, { inputs }));
    for (;;) {
      await sleep(POLL_MILLISECONDS);
      const { rows } = await this.database.query<{ status: string; error: string; at: string }>(
        'select status, error, ended_at as at from runs where id = $1 and ended_at is not null',
        [id],
      );
      const [run] = rows;
      if (run?.status === 'succeeded') return (Date.parse(run.at) - calledAt) / 1000;
      if (run) throw new Error(`"${flow}" ended as ${run.status}: ${run.error}`);
    }
  }
}

/** `flows` are documents by id. They are published from the folder `flows`. */
export function withSite<T>(
  flows: Record<string, object>,
  work: (site: Site) => Promise<T>,
): Promise<T> {
  return inNewFolder(async (folder) => {
    mkdirSync(join(folder, 'flows'));
    for (const [id, flow] of Object.entries(flows)) {
      writeFileSync(join(folder, 'flows', `${id}.flow.json`), JSON.stringify(flow));
    }
    const postgres = await startPostgres();
    const endings = [() => postgres.stop()];
    try {
      const environment = await newSharedStore(postgres);
      const cluster = new Cluster(CLI, { ...environment, MILLRACE_TOKEN: TOKEN });
      endings.push(() => cluster.stop());
      const flags = ['--no-runs', '--flows', join(folder, 'flows')];
      const server = await cluster.addServer({ flags });
      const database = new pg.Pool({
        connectionString: environment.MILLRACE_DATABASE_URL,
        min: 1,
        max: 1,
      });
      endings.push(() => database.end());
      return await work(new Site(folder, server, database, cluster));
    } finally {
      for (const end of endings.reverse()) await end();
    }
  });
}
