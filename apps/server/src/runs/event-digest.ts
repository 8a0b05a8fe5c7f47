import type { Events, RunChange, RunProgress } from '../events.ts';

export const MOST_MESSAGE_BYTES = 256 * 1024;
/** So that a flood of one type leaves room for the others. */
const MOST_OF_A_TYPE = 200;
const ENVELOPE_BYTES = 64;

export type LiveEvent =
  | ({ type: 'run' } & RunChange)
  | ({ type: 'progress' } & RunProgress)
  | { type: 'log'; id: string; flow: string }
  | { type: 'flow'; flow: string }
  | { type: 'draft'; flow: string; revision: number }
  | { type: 'directRuns'; flow: string; count: number }
  | { type: 'refusals'; flow: string; status: number; count: number };

/** Gathers the server's events, and keeps only the latest word on each thing. */
export class EventDigest {
  readonly #pending = new Map<string, LiveEvent>();

  constructor(private readonly events: Events) {
    events.on('run', this.#onRun).on('progress', this.#onProgress).on('log', this.#onLog);
    events.on('flow', this.#onFlow).on('directRuns', this.#onDirect).on('refusal', this.#onRefusal);
    events.on('draft', this.#onDraft);
  }

  close(): void {
    const { events } = this;
    events.off('run', this.#onRun).off('progress', this.#onProgress).off('log', this.#onLog);
    events.off('flow', this.#onFlow).off('directRuns', this.#onDirect);
    events.off('refusal', this.#onRefusal).off('draft', this.#onDraft);
  }

  /** What has happened since the last call. Progress comes last, as it is large and comes again. */
  take(): LiveEvent[] {
    const taken = [...this.#pending.values()];
    this.#pending.clear();
    return taken.sort((a, b) => Number(a.type === 'progress') - Number(b.type === 'progress'));
  }

  readonly #onRun = ({ id, flow, status }: RunChange) => {
    this.#pending.set(`run ${id}`, { type: 'run', id, flow, status });
    if (status !== 'running') this.#pending.delete(`progress ${id}`);
  };

  readonly #onProgress = ({ id, flow, blocks }: RunProgress) => {
    this.#pending.set(`progress ${id}`, { type: 'progress', id, flow, blocks });
  };

  readonly #onLog = ({ id, flow }: { id: string; flow: string }) => {
    this.#pending.set(`log ${id}`, { type: 'log', id, flow });
  };

  readonly #onFlow = (flow: string) => {
    this.#pending.set(`flow ${flow}`, { type: 'flow', flow });
  };

  readonly #onDraft = (flow: string, revision: number) => {
    this.#pending.set(`draft ${flow}`, { type: 'draft', flow, revision });
  };

  readonly #onDirect = (flow: string, count: number) => {
    this.#addUp(`direct ${flow}`, { type: 'directRuns', flow, count });
  };

  readonly #onRefusal = (flow: string, status: number) => {
    this.#addUp(`refusals ${status} ${flow}`, { type: 'refusals', flow, status, count: 1 });
  };

  #addUp(key: string, event: LiveEvent & { count: number }): void {
    const earlier = this.#pending.get(key);
    if (earlier && 'count' in earlier) earlier.count += event.count;
    else this.#pending.set(key, event);
  }
}

/** One message, with as many of the events as fit. `missed` counts the rest. */
export function messageOfEvents(events: readonly LiveEvent[]): string {
  const texts: string[] = [];
  const counts = new Map<LiveEvent['type'], number>();
  let room = MOST_MESSAGE_BYTES - ENVELOPE_BYTES;
  for (const event of events) {
    const count = counts.get(event.type) ?? 0;
    if (count === MOST_OF_A_TYPE) continue;
    counts.set(event.type, count + 1);
    const text = JSON.stringify(event);
    const bytes = Buffer.byteLength(text) + 1;
    if (bytes > room) continue;
    room -= bytes;
    texts.push(text);
  }
  return `{"events":[${texts.join()}],"missed":${events.length - texts.length}}`;
}
