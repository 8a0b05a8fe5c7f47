import { setImmediate } from 'node:timers/promises';
import {
  addRefusals,
  listRefusals,
  pruneRefusals,
  type RefusalCount,
  type RefusalFilter,
} from '@millrace/store/server/webhook-refusals';
import type { Core } from '../services.ts';
import type { Endpoint } from './endpoints.ts';
import type { Refusal } from './refusal.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const WRITE_DELAY = 5000;

/** Counts refusals in memory and writes the counts now and then, so a flood costs no disk. */
export class RefusalHistory {
  readonly #unwritten = new Map<string, RefusalCount>();
  #cancelWrite: (() => void) | undefined;
  #cancelPruning: (() => void) | undefined;
  #writing: Promise<void> = Promise.resolve();
  #pruning: Promise<void> | undefined;
  #isStopped = false;

  constructor(
    private readonly core: Core,
    private readonly keptDays: number,
  ) {}

  count({ flow, triggerName }: Endpoint, { status, reason }: Refusal): void {
    const now = this.core.clock.now();
    const minute = new Date(now - (now % MINUTE)).toISOString();
    this.#add({ flow: flow.id, trigger: triggerName, minute, status, reason, count: 1 });
    this.core.events.emit('refusal', flow.id, status);
  }

  /** The newest first, of these flows or else of all. */
  async list(filter: Omit<RefusalFilter, 'flow'>, flows?: string[]): Promise<RefusalCount[]> {
    await this.#write();
    const { database } = this.core.store;
    if (!flows) return listRefusals(database, filter);
    // One query for several flows would sort all of their rows.
    let newest: RefusalCount[] = [];
    for (const flow of flows) {
      const since = newest[filter.limit - 1]?.minute ?? filter.since;
      const found = await listRefusals(database, { ...filter, flow, since });
      newest = [...newest, ...found].sort(newestFirst).slice(0, filter.limit);
    }
    return newest;
  }

  /** Drops the unwritten counts of a flow that was deleted. */
  forget(flow: string): void {
    for (const [key, count] of this.#unwritten) {
      if (count.flow === flow) this.#unwritten.delete(key);
    }
  }

  start(): void {
    const { clock, log } = this.core;
    this.#pruning = this.#prune().catch((err) => log.error({ err }, 'Could not prune refusals.'));
    this.#cancelPruning = clock.at(clock.now() + HOUR, () => this.start());
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#cancelPruning?.();
    await Promise.all([this.#pruning, this.#write()]);
  }

  #add(added: RefusalCount): void {
    if (this.#isStopped) return;
    const key = `${added.minute} ${added.reason} ${added.flow} ${added.trigger}`;
    const earlier = this.#unwritten.get(key);
    if (earlier) earlier.count += added.count;
    else this.#unwritten.set(key, added);
    const { clock } = this.core;
    this.#cancelWrite ??= clock.at(clock.now() + WRITE_DELAY, () => this.#write());
  }

  #write(): Promise<void> {
    this.#cancelWrite?.();
    this.#cancelWrite = undefined;
    this.#writing = this.#writing.then(async () => {
      const counts = [...this.#unwritten.values()];
      this.#unwritten.clear();
      try {
        if (counts.length > 0) await addRefusals(this.core.store.database, counts);
      } catch (err) {
        this.core.log.error({ err }, 'Could not store the counts of refusals.');
        for (const count of counts) this.#add(count);
      }
    });
    return this.#writing;
  }

  async #prune(): Promise<void> {
    const { clock, store } = this.core;
    const before = new Date(Math.max(0, clock.now() - this.keptDays * 24 * HOUR)).toISOString();
    // Calls get their turn between steps.
    while (!this.#isStopped && (await pruneRefusals(store.database, before))) await setImmediate();
  }
}

function newestFirst(one: RefusalCount, other: RefusalCount): number {
  return Date.parse(other.minute) - Date.parse(one.minute);
}
