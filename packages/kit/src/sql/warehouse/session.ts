import { setMaxListeners } from 'node:events';
import type { Value } from '@millrace/values';
import type { Column, Load, NewColumnType, SqlType, Table } from '../../database.ts';
import { backoffSeconds } from '../../http/backoff.ts';
import { AccountError } from '../../http/errors.ts';
import { ServiceError } from '../../remote/retry.ts';
import type { RemoteSettings } from '../../remote/settings.ts';
import { sleep } from '../../stand-ins.ts';
import { sleepBeforeRetry } from '../../time-limit.ts';
import { type ReadingSession, type Rows, SqlError } from '../session.ts';
import type { Bindable } from '../sql-values.ts';
import type { TableName } from '../table-name.ts';
import { isOwnTable } from './staging.ts';

/** How long a session goes on trying to stop work that it no longer waits for. */
const GRACE_MILLISECONDS = 5000;
const LONGEST_POLL_FACTOR = 16;
const MOST_TRIES = 100;

/** Work that goes on in the warehouse, whether or not anyone waits for it. */
export interface RemoteWork<Handle, Outcome> {
  /** Each call starts it anew. */
  start(signal: AbortSignal): Promise<Handle>;
  /** Gives nothing while it is still running. */
  poll(handle: Handle, signal: AbortSignal): Promise<Outcome | undefined>;
  cancel(handle: Handle, signal: AbortSignal): Promise<unknown>;
}

export interface StagingTable {
  /** It needs no quotes. */
  name: string;
  /** Its columns in brackets: those of `ROW_FACTS`, then `columns`. */
  definition: string;
  /** Those of the load come first, in its order. */
  columns: readonly Column[];
  load: Load;
}

/** Calls to a warehouse that end together. Each statement stands alone, and commits by itself. */
export abstract class WarehouseSession implements ReadingSession {
  readonly #closing = new AbortController();
  readonly #givingUp = new AbortController();
  readonly #running = new Set<Promise<unknown>>();

  constructor(private readonly retry: RemoteSettings['retry']) {
    setMaxListeners(0, this.signal);
  }

  abstract read(sql: string, values: readonly Bindable[]): AsyncIterable<Rows>;
  abstract run(sql: string, values?: readonly Bindable[]): Promise<Value[][]>;
  abstract describe(table: TableName): Promise<Omit<Table, 'hasRows'> | undefined>;
  abstract typesForNew(): Record<NewColumnType, SqlType>;
  /** Makes the table, and fills it with each of the load's rows once. */
  abstract stage(staging: StagingTable): Promise<void>;
  protected abstract tableNames(): Promise<string[]>;

  get isReusable(): boolean {
    return !this.signal.aborted;
  }

  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  async tables(): Promise<TableName[]> {
    return (await this.tableNames()).filter((name) => !isOwnTable(name)).map((name) => [name]);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    const timer = setTimeout(() => this.#givingUp.abort(), GRACE_MILLISECONDS);
    await Promise.allSettled(this.#running);
    clearTimeout(timer);
  }

  /** Starts the work and waits for its end. Closing the session cancels it, as does a failed poll. */
  protected complete<Handle, Outcome>(work: RemoteWork<Handle, Outcome>): Promise<Outcome> {
    const running = this.#persist(work).finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  /** Work that gave way has changed nothing. Another's transaction may stand in its way for long. */
  async #persist<Handle, Outcome>(work: RemoteWork<Handle, Outcome>): Promise<Outcome> {
    const { times, delaySeconds, maxWaitSeconds } = this.retry;
    for (let tries = 1, waited = 0; ; tries++) {
      try {
        return await this.#follow(work);
      } catch (error) {
        const isPatient = times > 0 && tries < MOST_TRIES && waited < maxWaitSeconds;
        if (!(error instanceof SqlError && error.isTransient && isPatient)) throw error;
        const seconds = backoffSeconds(delaySeconds, tries, undefined);
        waited += seconds;
        await sleepBeforeRetry(seconds, this.signal, error.message);
      }
    }
  }

  async #follow<Handle, Outcome>(work: RemoteWork<Handle, Outcome>): Promise<Outcome> {
    const { signal } = this;
    signal.throwIfAborted();
    // Its reply outlasts the session, as work with no handle could not be cancelled.
    const handle = await work.start(this.#givingUp.signal);
    try {
      for (let factor = 1; ; factor = Math.min(factor * 1.5, LONGEST_POLL_FACTOR)) {
        const outcome = await work.poll(handle, signal);
        if (outcome !== undefined) return outcome;
        await sleep(this.retry.delaySeconds * factor * 1000, signal);
      }
    } catch (error) {
      // Unless the work itself has failed, it may go on, and be charged for.
      if (!(error instanceof SqlError)) {
        const grace = [this.#givingUp.signal, AbortSignal.timeout(GRACE_MILLISECONDS)];
        await work.cancel(handle, AbortSignal.any(grace)).catch(() => undefined);
      }
      throw error;
    }
  }
}

export async function allRows(pages: AsyncIterable<Rows>): Promise<Value[][]> {
  const all: Value[][] = [];
  for await (const { rows } of pages) for (const row of rows) all.push(row);
  return all;
}

export function checkRowCount(given: number, promised: number): void {
  if (given !== promised)
    throw new ServiceError(`The result has ${promised} rows, but ${given} came`);
}

/** `reset` finishes "It resets …". */
export function quotaError(said: string, reset: string): AccountError {
  const message = `The account's quota is used up. It resets ${reset}. ${said}`;
  return new AccountError({ message, status: undefined });
}
