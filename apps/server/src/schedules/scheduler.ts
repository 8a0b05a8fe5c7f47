import { type Database, inTurnOf } from '@millrace/store';
import { flowsWithSchedules } from '@millrace/store/server/schedules';
import type { Runner } from '../runner/runner.ts';
import type { Services } from '../services.ts';
import { AT_ONCE, Chore, NEVER, retryTime } from './chore.ts';
import { dropSchedules, type Firing, fireSchedules } from './fire.ts';

type Needs = Pick<Services, 'store' | 'log' | 'clock' | 'events' | 'flows' | 'copies'> & {
  runner: Pick<Runner, 'cancel'>;
};

/** Looks at each flow when it changes, and when one of its schedules falls due. */
export class Scheduler {
  readonly #dueAt = new Map<string, number>();
  readonly #chore: Chore;

  constructor(private readonly services: Needs) {
    this.#chore = new Chore(services, 'fire a schedule', () => this.#step());
  }

  async start(): Promise<void> {
    const { events, flows, store } = this.services;
    events.on('flow', this.#lookAt);
    for (const id of await flowsWithSchedules(store.database)) this.#lookAt(id);
    for (const { id, checked } of flows.all()) {
      const triggers = [...checked.document.triggers.values()];
      if (triggers.some(({ type }) => type === 'schedule')) this.#lookAt(id);
    }
    this.#chore.start();
  }

  settled(): Promise<void> {
    return this.#chore.settled();
  }

  stop(): Promise<void> {
    this.services.events.off('flow', this.#lookAt);
    return this.#chore.stop();
  }

  readonly #lookAt = (flow: string): void => {
    this.#dueAt.set(flow, AT_ONCE);
    this.#chore.wake();
  };

  async #step(): Promise<number> {
    const now = this.services.clock.now();
    const [flow, dueAt] = this.#earliest();
    if (dueAt > now) return dueAt;

    // If this flow fails, the others must still get their turn.
    const retryAt = retryTime(this.services);
    this.#dueAt.set(flow, retryAt);
    const nextAt = await this.#fire(flow);
    const hasChanged = this.#dueAt.get(flow) !== retryAt;
    if (!hasChanged && nextAt === NEVER) this.#dueAt.delete(flow);
    else if (!hasChanged) this.#dueAt.set(flow, nextAt);
    return this.#earliest()[1];
  }

  #earliest(): [flow: string, dueAt: number] {
    let earliest: [string, number] = ['', NEVER];
    for (const entry of this.#dueAt) if (entry[1] < earliest[1]) earliest = entry;
    return earliest;
  }

  /** Each server tries each tick. The first records it, in the transaction that queues its run. */
  async #fire(id: string): Promise<number> {
    const { store, copies, events, runner } = this.services;
    const firing = await copies.basedOn('flows', (requireCurrent) =>
      inTurnOf(store.database, id, async (transaction) => {
        await requireCurrent(transaction);
        return this.#bringUpToNow(transaction, id);
      }),
    );
    for (const run of firing.queued) events.emit('run', { id: run, flow: id, status: 'queued' });
    for (const run of firing.unwanted) await runner.cancel(run);
    return firing.nextAt;
  }

  async #bringUpToNow(transaction: Database, id: string): Promise<Firing> {
    const { store, flows, clock } = this.services;
    const flow = flows.get(id);
    if (flow) return fireSchedules(transaction, flow, clock.now());
    // It fails its check here, but another server may have the plugin that it needs.
    if (store.shared && flows.current(id)) return { queued: [], unwanted: [], nextAt: NEVER };
    return dropSchedules(transaction, id);
  }
}
