/*
 * A warehouse goes on with a transaction after its client has died, and has no lock to wait on. So
 * each try first writes an open ticket, and its transaction starts by marking that as committed. A
 * later try voids the open ones: from then on they have either committed or never will.
 */
import { randomBytes } from 'node:crypto';
import { textOf, type Value } from '@millrace/values';
import type { Changes } from '../../database.ts';
import type { Fenced } from '../../fence.ts';
import { ServiceError } from '../../remote/retry.ts';
import type { Bind } from '../dialect.ts';
import { digestOf, MARKER_TABLE, oldestKept } from '../markers.ts';
import { parseTableName } from '../table-name.ts';
import { runBound } from '../workplace.ts';
import type { WarehouseDialect } from './dialect.ts';
import type { WarehouseSession } from './session.ts';

const MOST_PRUNED = 20;

export interface Ticket {
  name: string;
  state: string;
  /** How many staging tables its try makes. */
  loads: number;
}

export class Tickets {
  constructor(
    private readonly changes: Changes,
    private readonly session: Pick<WarehouseSession, 'run' | 'describe'>,
    private readonly dialect: WarehouseDialect,
  ) {}

  async makeTable(): Promise<void> {
    if (await this.session.describe(parseTableName(MARKER_TABLE, this.dialect))) return;
    const { text, integer } = this.dialect.types;
    await this.session.run(
      `CREATE TABLE IF NOT EXISTS ${MARKER_TABLE} (id ${text}, job ${text}, committed_at ${text}, ticket ${text}, state ${text}, loads ${integer})`,
    );
  }

  async issue(): Promise<Ticket> {
    const { id, job, loads } = this.changes;
    const name = randomBytes(12).toString('hex');
    const values = [id, digestOf(job), new Date().toISOString(), name, 'open', loads.length];
    await this.#run(
      (bind) =>
        `INSERT INTO ${MARKER_TABLE} (id, job, committed_at, ticket, state, loads) VALUES (${values.map((value) => bind(value))})`,
    );
    return { name, state: 'open', loads: loads.length };
  }

  /** The first statement of the transaction. It also makes all commits to this table take turns. */
  claim({ name }: Ticket, bind: Bind): string {
    return `UPDATE ${MARKER_TABLE} SET state = 'committed' WHERE ticket = ${bind(name)} AND state = 'open'`;
  }

  /** The tickets of all tries so far, none of which can commit any more. */
  async settle({ checkFence }: Fenced): Promise<Ticket[]> {
    const ofCommit = (bind: Bind) => `id = ${bind(this.changes.id)}`;
    const tickets = await this.#find(ofCommit);
    if (!tickets.some(isOpen)) return tickets;
    // By name, and only those seen before the check, so that a successor's ticket is spared.
    await checkFence?.();
    await this.#run(
      (bind) =>
        `UPDATE ${MARKER_TABLE} SET state = 'void' WHERE ${isAmong(tickets, bind)} AND state = 'open'`,
    );
    const settled = await this.#find(ofCommit);
    // A read may lag behind another session's change.
    if (settled.some(isOpen)) throw new ServiceError('The outcome of a try is not known yet');
    return settled;
  }

  /** Some of the job's tickets that no repeat will ask about. */
  expired(): Promise<Ticket[]> {
    const { id, job } = this.changes;
    return this.#find(
      (bind) =>
        `job = ${bind(digestOf(job))} AND id <> ${bind(id)} AND committed_at < ${bind(oldestKept())} LIMIT ${MOST_PRUNED}`,
    );
  }

  async remove(tickets: readonly Ticket[]): Promise<void> {
    if (tickets.length === 0) return;
    await this.#run((bind) => `DELETE FROM ${MARKER_TABLE} WHERE ${isAmong(tickets, bind)}`);
  }

  async #find(where: (bind: Bind) => string): Promise<Ticket[]> {
    const select = `SELECT ticket, state, loads FROM ${MARKER_TABLE}`;
    return (await this.#run((bind) => `${select} WHERE ${where(bind)}`)).map(ticketOf);
  }

  #run(write: (bind: Bind) => string) {
    return runBound(write, this.session, this.dialect);
  }
}

function isAmong(tickets: readonly Ticket[], bind: Bind): string {
  return `ticket IN (${tickets.map(({ name }) => bind(name))})`;
}

function isOpen({ state }: Ticket): boolean {
  return state === 'open';
}

export function isCommitted({ state }: Ticket): boolean {
  return state === 'committed';
}

function ticketOf([ticket, state, loads]: readonly Value[]): Ticket {
  const name = textOf(ticket);
  // The name becomes a part of SQL, and others can write to the table that it came from.
  return { name, state: textOf(state), loads: /^[\da-f]+$/.test(name) ? Number(loads) : 0 };
}
