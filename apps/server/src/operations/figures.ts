import { kindFigures } from '@millrace/store/server/run-figures';
import { bytesInUse } from '@millrace/store/server/sqlite-size';
import type { Caller } from '../access/caller.ts';
import type { Services } from '../services.ts';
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

/** The server's own metrics, of the flows that the caller may view. */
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
  const { workers, running, workersLost } = runner.figures();
  return [
    ...sinceStart(visible),
    ...(await fromHistory(services, new Set(visible.map(({ flow }) => flow)))),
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

async function fromHistory({ store, clock }: Services, flows: Set<string>): Promise<Metric[]> {
  const zeroes = () => [...flows].map((flow): Sample => ({ labels: { flow }, value: 0 }));
  const queued = zeroes();
  const waits = zeroes();
  const successes: Sample[] = [];
  for (const kind of await kindFigures(store.database)) {
    const { flow, status, count, waitingSince, lastSuccess } = kind;
    if (!flows.has(flow)) continue;
    const labels = { flow };
    if (status === 'queued') queued.push({ labels, value: count });
    if (waitingSince)
      waits.push({ labels, value: (clock.now() - Date.parse(waitingSince)) / 1000 });
    if (lastSuccess) successes.push({ labels, value: Date.parse(lastSuccess) / 1000 });
  }
  return [
    metric('gauge', 'runs_queued', 'Runs that wait.', queued),
    metric('gauge', 'queue_oldest_wait_seconds', 'The longest wait so far.', waits, 'max'),
    metric('gauge', 'last_success_timestamp_seconds', 'When one last ended.', successes, 'max'),
  ];
}
