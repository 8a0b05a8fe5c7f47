import { randomUUID } from 'node:crypto';
import { openStore } from '@millrace/store';
import { addPastRuns, type PastRun } from '@millrace/store/server/test-history';

/** Recent enough that retention takes nothing while the listings are timed. */
const SPAN = 7 * 24 * 3600 * 1000;
/** As when calls are stored by group commit. */
const RUNS_IN_A_MILLISECOND = 32;
const RUNS_IN_A_TRANSACTION = 20_000;
const TRIES = 15;

const BUSY_FLOW = 'flow-0';
const STATUSES = ['succeeded', 'succeeded', 'warned', 'failed', 'cancelled'] as const;
const TRIGGERS = ['webhook', 'schedule', 'manual'];

export interface HistoryShape {
  runs: number;
  flows: number;
  /** The part of the runs that are successful calls of one flow. The rest are of every kind. */
  busyShare: number;
}

export interface ListingTime {
  name: string;
  medianMilliseconds: number;
  worstMilliseconds: number;
}

export async function fillHistory(home: string, shape: HistoryShape): Promise<void> {
  const store = await openStore(home);
  const start = Date.now() - SPAN;
  try {
    for (let first = 0; first < shape.runs; first += RUNS_IN_A_TRANSACTION) {
      const length = Math.min(RUNS_IN_A_TRANSACTION, shape.runs - first);
      const runs = Array.from({ length }, (_, at) => pastRun(first + at, shape, start));
      await addPastRuns(store.database, runs);
    }
  } finally {
    await store.close();
  }
}

function pastRun(index: number, { runs, flows, busyShare }: HistoryShape, start: number): PastRun {
  const time = start + Math.floor(((index - (index % RUNS_IN_A_MILLISECOND)) / runs) * SPAN);
  const hex = time.toString(16).padStart(12, '0');
  const run = {
    id: `${hex.slice(0, 8)}-${hex.slice(8)}-7${randomUUID().slice(15)}`,
    started_at: new Date(time).toISOString(),
    record: JSON.stringify({ body: { order: index, note: 'x'.repeat(150) }, method: 'POST' }),
  };
  if (Math.random() < busyShare) return { ...run, flow: BUSY_FLOW };
  const below = (count: number) => Math.floor(Math.random() * count);
  return {
    ...run,
    flow: `flow-${below(flows)}`,
    status: STATUSES[below(STATUSES.length)],
    trigger: TRIGGERS[below(TRIGGERS.length)],
  };
}

/** Times each listing on a server whose home `fillHistory` has filled. */
export async function timeListings(url: string, token: string): Promise<ListingTime[]> {
  async function list(query: string): Promise<string> {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/api/runs?${query}`, { headers });
    const text = await response.text();
    if (!response.ok || JSON.parse(text).runs.length === 0) {
      throw new Error(`"${query}" listed no runs: ${text}`);
    }
    return text;
  }

  const ago = (share: number) => new Date(Date.now() - SPAN * share).toISOString();
  const deep: string = JSON.parse(await list(`until=${ago(0.9)}`)).next;
  const queries = {
    'All runs': '',
    'A page of 100': 'limit=100',
    'A page 90% of the way back': `cursor=${deep}`,
    'One flow': `flow=${BUSY_FLOW}`,
    'One flow, 90% of the way back': `flow=${BUSY_FLOW}&cursor=${deep}`,
    'A quiet flow': 'flow=flow-1',
    'By status': 'status=failed',
    'By trigger': 'trigger=manual',
    'A long period': `since=${ago(0.8)}&until=${ago(0.2)}`,
    'A short period': `since=${ago(0.501)}&until=${ago(0.5)}`,
    'Every filter': `flow=${BUSY_FLOW}&status=succeeded,failed&trigger=webhook&since=${ago(1)}&until=${ago(0.1)}&cursor=${deep}`,
  };

  const results: ListingTime[] = [];
  for (const [name, query] of Object.entries(queries)) {
    const times: number[] = [];
    while (times.length < TRIES) {
      const start = performance.now();
      await list(query);
      times.push(performance.now() - start);
    }
    results.push({
      name,
      medianMilliseconds: times.toSorted((a, b) => a - b)[Math.floor(TRIES / 2)] ?? Number.NaN,
      worstMilliseconds: Math.max(...times),
    });
  }
  return results;
}
