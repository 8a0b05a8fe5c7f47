import type { RunChange } from '../events.ts';
import type { Services } from '../services.ts';

const SECONDS_BUCKETS = [0.01, 0.1, 1, 10, 60, 300, 1800, 7200, Number.POSITIVE_INFINITY];

/** What one flow has done since the server started. */
export class FlowTally {
  readonly ended = { succeeded: 0, warned: 0, failed: 0, cancelled: 0 };
  /** By HTTP status. */
  readonly refusals = new Map<number, number>();
  /** Each counts the runs that took at most `seconds`. */
  readonly buckets = SECONDS_BUCKETS.map((seconds) => ({ seconds, runs: 0 }));
  timedRuns = 0;
  seconds = 0;

  noteDuration(seconds: number): void {
    this.timedRuns++;
    this.seconds += seconds;
    for (const bucket of this.buckets) if (seconds <= bucket.seconds) bucket.runs++;
  }
}

/** Plain numbers, since events come by the thousand, and long before any scrape. */
export function keepTallies({ events, flows }: Services): ReadonlyMap<string, FlowTally> {
  const tallies = new Map<string, FlowTally>();

  /** Only for a published flow, so that a stranger cannot add names. */
  function tallyOf(flow: string): FlowTally | undefined {
    if (!tallies.has(flow) && flows.get(flow)) tallies.set(flow, new FlowTally());
    return tallies.get(flow);
  }

  function noteRuns(flow: string, status: RunChange['status'], count: number): void {
    const tally = tallyOf(flow);
    if (tally && status !== 'queued' && status !== 'running') tally.ended[status] += count;
  }

  events.on('run', ({ flow, status }, seconds) => {
    noteRuns(flow, status, 1);
    if (seconds !== undefined) tallyOf(flow)?.noteDuration(seconds);
  });
  events.on('directRuns', (flow, count) => noteRuns(flow, 'succeeded', count));
  events.on('refusal', (flow, status) => {
    const refusals = tallyOf(flow)?.refusals;
    refusals?.set(status, (refusals.get(status) ?? 0) + 1);
  });
  events.on('flow', (flow) => {
    if (!flows.get(flow)) tallies.delete(flow);
  });
  return tallies;
}
