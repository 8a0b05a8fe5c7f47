import { kindFigures } from '@millrace/store/server/run-figures';
import { bytesInUse } from '@millrace/store/server/store-size';
import type { Caller } from '../access/caller.ts';
import type { WorkerStatus } from '../cluster/fleet.ts';
import type { Services } from '../services.ts';
import { type FlowQueue, queuesFor } from './queue-status.ts';
import { FlowTally } from './tallies.ts';

interface Sample {
  labels: Record<string, string | number>;
  value: number;
  /** For the parts of a histogram. */
  metricName?: string;
}

/** In the form of prom-client's `getMetricsAsJSON`. Samples with equal labels are combined. */
interface Metric {
  name: string;
  type: 'counter' | 'gauge' | 'histogram';
  help: string;
  aggregator: 'sum' | 'max';
  values: Sample[];
}

function metric(
  type: Metric['type'],
  name: string,
  help: string,
  values: Sample[] | number,
  aggregator: Metric['aggregator'] = 'sum',
): Metric {
  const samples = typeof values === 'number' ? [{ labels: {}, value: values }] : values;
  return { type, name: `millrace_${name}`, help, aggregator, values: samples };
}

/**
 * The metrics of the flows that the caller may view. Only `workers`, `runs_running` and
 * `workers_lost_total` are this server's own: the others are the same on each that shares a store.
 */
export async function figuresFor(
  services: Services,
  tallies: ReadonlyMap<string, FlowTally>,
  caller: Caller,
): Promise<Metric[]> {
  const { flows, runner, store } = services;
  // A series that starts at zero lets an alert see the first failure.
  const visible = [...flows.all()]
    .filter(({ id }) => caller.mayOnFlow(id, 'viewer'))
    .map(({ id }) => ({ flow: id, tally: tallies.get(id) ?? new FlowTally() }));
  const visibleIds = new Set(visible.map(({ flow }) => flow));
  const { workers, running, workersLost } = runner.figures();
  return [
    ...sinceStart(visible),
    ...ofQueues(await queuesFor(services, caller), visibleIds),
    await lastSuccesses(services, visibleIds),
    ...ofFleet(await runner.fleet()),
    metric('gauge', 'workers', 'Worker processes.', workers),
    metric('gauge', 'runs_running', 'Runs in workers.', running),
    metric('counter', 'workers_lost_total', 'Workers that died or were stuck.', workersLost),
    metric('gauge', 'store_bytes', 'Bytes in use in the store.', await bytesInUse(store.database)),
  ];
}

function sinceStart(tallies: readonly { flow: string; tally: FlowTally }[]): Metric[] {
  const ended = tallies.flatMap(({ flow, tally }) =>
    Object.entries(tally.ended).map(([status, value]) => ({ labels: { flow, status }, value })),
  );
  const refusals = tallies.flatMap(({ flow, tally }) =>
    [...tally.refusals].map(([status, value]) => ({ labels: { flow, status }, value })),
  );
  const durations = tallies
    .filter(({ tally }) => tally.timedRuns > 0)
    .flatMap(({ flow, tally }) => [
      ...tally.buckets.map(({ seconds, runs }) => ({
        metricName: 'millrace_run_duration_seconds_bucket',
        labels: { flow, le: Number.isFinite(seconds) ? seconds : '+Inf' },
        value: runs,
      })),
      { metricName: 'millrace_run_duration_seconds_sum', labels: { flow }, value: tally.seconds },
      {
        metricName: 'millrace_run_duration_seconds_count',
        labels: { flow },
        value: tally.timedRuns,
      },
    ]);
  return [
    metric('counter', 'runs_total', 'Runs that have ended.', ended),
    metric('histogram', 'run_duration_seconds', 'How long runs took in a worker.', durations),
    metric('counter', 'webhook_refusals_total', 'Webhook calls that were refused.', refusals),
  ];
}

function ofQueues(queues: readonly FlowQueue[], flows: ReadonlySet<string>): Metric[] {
  const zeroes = [...flows].map((flow): Sample => ({ labels: { flow }, value: 0 }));
  const byFlow = (figureOf: (queue: FlowQueue) => number | undefined) =>
    queues.flatMap((queue): Sample[] => {
      const value = figureOf(queue);
      return value === undefined ? [] : [{ labels: { flow: queue.flow }, value }];
    });
  const queued = [...zeroes, ...byFlow((queue) => queue.queued)];
  const oldest = [...zeroes, ...byFlow((queue) => queue.oldestWaitSeconds)];
  const median = byFlow((queue) => queue.recentWait?.medianSeconds);
  const longest = byFlow((queue) => queue.recentWait?.longestSeconds);
  return [
    metric('gauge', 'runs_queued', 'Runs that wait.', queued),
    metric('gauge', 'queue_oldest_wait_seconds', 'The longest wait so far.', oldest),
    metric('gauge', 'queue_recent_median_wait_seconds', 'Of runs that started lately.', median),
    metric('gauge', 'queue_recent_longest_wait_seconds', 'Of runs that started lately.', longest),
  ];
}

function ofFleet(fleet: readonly WorkerStatus[]): Metric[] {
  const byWorker = (figure: 'running' | 'capacity' | 'parts' | 'processes' | 'processesLost') =>
    fleet.map(({ id, role, [figure]: value }) => ({ labels: { worker: id, role }, value }));
  const taking = fleet.filter(({ isDraining }) => !isDraining).length;
  return [
    metric('gauge', 'fleet_workers', 'Workers and servers that take runs.', taking),
    metric('gauge', 'fleet_runs_running', 'Runs that each has.', byWorker('running')),
    metric('gauge', 'fleet_capacity', 'The most runs that each takes.', byWorker('capacity')),
    metric('gauge', 'fleet_parts_running', 'Parts of split sources in each.', byWorker('parts')),
    metric('gauge', 'fleet_processes', 'Child processes of each.', byWorker('processes')),
    metric('counter', 'fleet_processes_lost_total', 'Those that died.', byWorker('processesLost')),
  ];
}

async function lastSuccesses({ store }: Services, flows: ReadonlySet<string>): Promise<Metric> {
  const kinds = await kindFigures(store.database, ['succeeded', 'warned']);
  const times = kinds.flatMap(({ flow, lastSuccess }) =>
    lastSuccess && flows.has(flow)
      ? { labels: { flow }, value: Date.parse(lastSuccess) / 1000 }
      : [],
  );
  return metric('gauge', 'last_success_timestamp_seconds', 'When one last ended.', times, 'max');
}
