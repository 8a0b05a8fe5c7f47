import { randomUUID } from 'node:crypto';
import type { SharedDatabase } from '@millrace/store';
import { createPostgresRelayBackend, type IRelayBackend } from 'bullmq';
import { bullConnection } from '../bull-connection.ts';
import type { WorkerStatus } from '../fleet.ts';

const MOST_BYTES = 2 ** 16;

/** Each worker's latest status, as a message that BullMQ's relay retains until it runs out. */
export class FleetBoard {
  readonly #topic = randomUUID();
  readonly #relay: IRelayBackend;

  constructor(shared: SharedDatabase) {
    // It listens for nothing, so it needs no node of its own.
    const connection = bullConnection(shared);
    this.#relay = createPostgresRelayBackend({ connection, namespace: 'fleet' });
  }

  async show(status: WorkerStatus, milliseconds: number): Promise<void> {
    const terms = { ts: Date.now(), retainMs: milliseconds, maxSize: MOST_BYTES };
    await this.#relay.publish(this.#topic, JSON.stringify(status), terms);
  }

  /** Never fails, as a status that stays runs out by itself. */
  async withdraw(): Promise<void> {
    await this.#relay.deleteRetained(this.#topic).catch(() => undefined);
  }

  /** Oldest first. */
  async list(): Promise<WorkerStatus[]> {
    const retained = await this.#relay.getRetained(0, -1);
    return retained
      .map(({ data }): WorkerStatus => JSON.parse(data))
      .sort((one, other) => one.startedAt.localeCompare(other.startedAt));
  }

  /** Call it while the database is known to be there: BullMQ remembers a first try that failed. */
  start(): Promise<void> {
    return this.#relay.waitUntilReady();
  }

  close(): Promise<void> {
    return this.#relay.close();
  }
}
