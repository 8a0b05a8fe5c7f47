import { setTimeout as sleep } from 'node:timers/promises';
import type { SharedDatabase } from '@millrace/store';
import {
  createPostgresBackend,
  type Job,
  type JobProgress,
  type PostgresConnectionOptions,
  type PostgresQueueBackend,
  Worker,
} from 'bullmq';
import type { Logger } from 'pino';
import { bullConnection } from '../bull-connection.ts';
import { Lease } from './lease.ts';

const RETRY_MILLISECONDS = 500;
const LARGEST_INTEGER = 2 ** 31 - 1;
/** How much longer a process leaves a new job to others, each time that its load doubles. */
const COURTESY_MILLISECONDS = 50;

export interface JobTaking<Data> {
  shared: SharedDatabase;
  queue: string;
  /** The most jobs that this process has at once. */
  slots: number;
  log: Logger;
  work(job: Job<Data, void>, lease: Lease): Promise<void>;
}

/** Takes one queue's jobs, each under a `Lease`, and leaves new ones to idler processes. */
export class JobTaker<Data> extends Worker<
  Data,
  void,
  string,
  PostgresQueueBackend,
  JobProgress,
  PostgresConnectionOptions
> {
  /** By token, as a job that was lost may come back while its old work is still stopping. */
  readonly #held = new Map<string, { jobId: string | undefined; lease: Lease }>();
  readonly #givenUp = new AbortController();
  /** Since when there have been jobs to take, as far as this process knows. */
  #wantedSince: number | undefined;

  constructor(private readonly taking: JobTaking<Data>) {
    const lease = Math.round(taking.shared.leaseSeconds * 1000);
    super(
      taking.queue,
      null,
      {
        connection: bullConnection(taking.shared),
        autorun: false,
        concurrency: taking.slots,
        lockDuration: lease,
        stalledInterval: Math.round(lease / 3),
        // `work` knows better than BullMQ whether a job was at fault for its stalls.
        maxStalledCount: LARGEST_INTEGER,
        runRetryDelay: RETRY_MILLISECONDS,
      },
      createPostgresBackend,
    );
    this.processFn = (job, token = '') => this.#process(job, token);
    this.on('error', (err) => taking.log.warn({ err }, 'The queue could not be worked on.'));
  }

  get load(): number {
    return this.#held.size;
  }

  async start(): Promise<void> {
    await this.waitUntilReady();
    this.run().catch((error) => this.emit('error', error));
  }

  /** Jobs that wait for the database stop waiting, and are left to stall. */
  giveUp(): void {
    this.#givenUp.abort();
  }

  override async extendJobLocks(jobIds: string[], tokens: string[], duration: number) {
    const askedAt = Date.now();
    const lostIds = await super.extendJobLocks(jobIds, tokens, duration);
    for (const token of tokens) {
      const held = this.#held.get(token);
      if (held?.jobId && lostIds.includes(held.jobId)) held.lease.lose();
      else held?.lease.noteRenewal(askedAt);
    }
    return lostIds;
  }

  /** Every process is woken for a new job, so the one that waits least gets it. */
  protected override async moveToActive(token: string, name?: string) {
    this.#wantedSince ??= performance.now();
    const since = this.#wantedSince;
    const courtesy = () => COURTESY_MILLISECONDS * Math.log2(1 + this.load);
    while (performance.now() - since < courtesy()) await sleep(5);
    try {
      const job = await super.moveToActive(token, name);
      if (!job) this.#wantedSince = undefined;
      return job;
    } catch (error) {
      // BullMQ would ask again at once, all the while that the database is starting.
      await sleep(RETRY_MILLISECONDS);
      throw error;
    }
  }

  async #process(job: Job<Data, void>, token: string): Promise<void> {
    const milliseconds = Math.round(this.taking.shared.leaseSeconds * 1000);
    const renew = async () => (await job.extendLock(token, milliseconds)) > 0;
    const { log, work } = this.taking;
    const lease = new Lease({ milliseconds, renew, givenUp: this.#givenUp.signal, log });
    lease.noteRenewal(job.processedOn ?? 0);
    this.#held.set(token, { jobId: job.id, lease });
    try {
      await work(job, lease);
    } finally {
      this.#held.delete(token);
    }
  }
}
