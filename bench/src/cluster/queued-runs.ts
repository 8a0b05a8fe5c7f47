import { setTimeout as sleep } from 'node:timers/promises';
import { cpuOf, parentOf } from './cpu.ts';
import { type Site, withSite } from './site.ts';

const WORKER_COUNTS = [1, 2, 4];
const WARM_SECONDS = 3;
const WARM_RUNS = 50;
const MEASURED_SECONDS = 5;
const LEAST_BACKLOG = 2000;
const CALLERS = 32;

const FLOW = {
  version: 1,
  concurrency: 256,
  triggers: { call: { type: 'webhook', auth: 'none' } },
  blocks: { total: { type: 'map', with: { fields: { cents: 'body.qty * body.cents' } } } },
};

const QUEUED = "select count(*) from runs where status = 'queued'";
const SUCCEEDED = "select count(*) from runs where status = 'succeeded'";
const CONNECTIONS = 'select count(*) from pg_stat_activity where datname = current_database()';
const TRANSACTIONS =
  'select xact_commit + xact_rollback from pg_stat_database where datname = current_database()';

/** Figures that only grow. CPU is in milliseconds. */
async function totalsOf(site: Site) {
  const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);
  const whole = (pid: number) => sum(Object.values(cpuOf(pid)));
  const workers = site.workers.map(({ pid }) => cpuOf(pid));
  return {
    runs: await site.numberOf(SUCCEEDED),
    milliseconds: performance.now(),
    transactions: await site.numberOf(TRANSACTIONS),
    postgres: whole(parentOf(await site.numberOf('select pg_backend_pid()'))),
    server: whole(site.server.pid),
    supervisors: sum(workers.map(({ own }) => own)),
    children: sum(workers.map(({ children }) => children)),
  };
}

async function fillQueue(site: Site, flows: readonly string[], backlog: number) {
  let left = backlog - (await site.numberOf(QUEUED));
  const caller = async () => {
    while (left-- > 0) {
      await site.post(`/hooks/${flows[left % flows.length]}/call`, { qty: 2, cents: 150 });
    }
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
}

/** Child processes start with the first work that they get. */
async function warmUp(site: Site): Promise<void> {
  await sleep(WARM_SECONDS * 1000);
  const enough = (await site.numberOf(SUCCEEDED)) + WARM_RUNS;
  while ((await site.numberOf(SUCCEEDED)) < enough && (await site.numberOf(QUEUED)) > 0) {
    await sleep(200);
  }
}

/** Measures while the workers drain a backlog, so that taking calls is no part of the cost. */
async function measure(site: Site, connectionsBefore: number): Promise<number> {
  await warmUp(site);
  const before = await totalsOf(site);
  await sleep(MEASURED_SECONDS * 1000);
  const after = await totalsOf(site);
  const { length: workers } = site.workers;
  const connections = ((await site.numberOf(CONNECTIONS)) - connectionsBefore) / workers;
  const hasRunDry = (await site.numberOf(QUEUED)) === 0;

  const perRun = (name: keyof typeof after) =>
    (after[name] - before[name]) / (after.runs - before.runs);
  const shown = (name: keyof typeof after) => perRun(name).toFixed(1);
  const perSecond = 1000 / perRun('milliseconds');
  console.log(
    [
      `  ${workers} worker${workers > 1 ? 's' : ''}: ${hasRunDry ? 'over ' : ''}${perSecond.toFixed(0)} runs a second`,
      `CPU ms a run: PostgreSQL ${shown('postgres')}, supervisors ${shown('supervisors')}, child processes ${shown('children')}, server ${shown('server')}`,
      `${shown('transactions')} transactions a run, ${connections.toFixed(0)} connections a worker`,
    ].join('; '),
  );
  return perSecond;
}

export async function measureQueuedRuns(): Promise<void> {
  for (const count of [1, 20]) {
    const ids = Array.from({ length: count }, (_, at) => `flow-${at}`);
    console.log(`Queued runs of ${count === 1 ? 'one flow' : `${count} flows`}:`);
    await withSite(Object.fromEntries(ids.map((id) => [id, FLOW])), async (site) => {
      await fillQueue(site, ids, LEAST_BACKLOG);
      const connectionsBefore = await site.numberOf(CONNECTIONS);
      let perSecond = 0;
      for (const workers of WORKER_COUNTS) {
        // Enough for twice the last rate, with time to spare.
        await fillQueue(site, ids, Math.ceil(3 * perSecond * (WARM_SECONDS + MEASURED_SECONDS)));
        await site.growTo(workers);
        perSecond = await measure(site, connectionsBefore);
      }
    });
  }
}
