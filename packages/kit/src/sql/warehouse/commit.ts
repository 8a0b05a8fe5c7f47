import { messageOf } from '@millrace/values';
import type { Changes } from '../../database.ts';
import type { Fenced } from '../../fence.ts';
import { AccountError } from '../../http/errors.ts';
import { isRefusal, Parts, refusal } from '../parts.ts';
import { SqlError } from '../session.ts';
import type { WarehouseDialect } from './dialect.ts';
import type { WarehouseSession } from './session.ts';
import { stagingName, stagingTableFor, tablesLeftBy } from './staging.ts';
import { isCommitted, type Ticket, Tickets } from './tickets.ts';
import { TransactionText } from './transaction.ts';

/**
 * Stages a commit's rows in tables, then applies all its parts in one request. An error that is no
 * refusal leaves the commit pending, and the next try finds out what became of this one.
 */
export class Commit {
  readonly #tickets: Tickets;
  #blamed: string | undefined;

  constructor(
    private readonly changes: Changes,
    private readonly session: WarehouseSession,
    private readonly dialect: WarehouseDialect,
    private readonly fenced: Fenced,
  ) {
    this.#tickets = new Tickets(changes, session, dialect);
  }

  async run(): Promise<void> {
    await this.#tickets.makeTable();
    if (await this.#settle()) return;
    const ticket = await this.#tickets.issue();
    // A successor that began before this ticket was there has not voided it.
    await this.fenced.checkFence?.();
    let staged: string[];
    try {
      staged = await this.#apply(ticket);
    } catch (error) {
      if (!isRefusal(error) || error instanceof AccountError) throw error;
      // A request that was sent again fails if its first copy got through.
      if (await this.#settle()) return;
      throw refusal(messageOf(error), this.#blamed);
    }
    await this.#tidily(async () => {
      await this.#drop(staged);
      await this.#discard(await this.#tickets.expired());
    });
  }

  /** Ends all tries so far, and says whether one of them committed. */
  async #settle(): Promise<boolean> {
    const tickets = await this.#tickets.settle(this.fenced);
    await this.#tidily(async () => {
      await this.#drop(tickets.filter(isCommitted).flatMap(tablesLeftBy));
      await this.#discard(tickets.filter((ticket) => !isCommitted(ticket)));
    });
    return tickets.some(isCommitted);
  }

  /** Gives the tables that are left to drop. */
  async #apply(ticket: Ticket): Promise<string[]> {
    const { changes, session, dialect } = this;
    const transaction = new TransactionText(dialect, (bind) => this.#tickets.claim(ticket, bind));
    const released: string[] = [];
    const parts: Parts = new Parts(
      changes,
      {
        run: (sql, values) => session.run(sql, values),
        describe: (table) => session.describe(table),
        // No warehouse enforces a foreign key.
        parentsOf: async () => [],
        stage: (staging) => session.stage(stagingTableFor(staging, dialect)),
        stagedName: (position) => stagingName(ticket, position),
        change: async (write) => transaction.add(parts.block, write),
        mayHaveRows: async () => true,
        release: async (table) => released.push(table),
      },
      dialect,
    );
    try {
      // Another job may make the same table at the same moment.
      await parts.shape().catch((error) => {
        if (error instanceof SqlError) return parts.shape();
        throw error;
      });
      await parts.apply();
    } finally {
      this.#blamed = parts.block;
    }

    const { sql, values, blockBlamedBy } = transaction.finish();
    await session.run(sql, values).catch((error) => {
      this.#blamed = blockBlamedBy(messageOf(error));
      throw error;
    });
    return released;
  }

  async #discard(tickets: readonly Ticket[]): Promise<void> {
    await this.#drop(tickets.flatMap(tablesLeftBy));
    await this.#tickets.remove(tickets);
  }

  async #drop(tables: readonly string[]): Promise<void> {
    for (const table of tables) await this.session.run(this.dialect.dropTemporary(table));
  }

  /** The outcome is known by now. What this fails to drop goes when its ticket expires. */
  async #tidily(tidy: () => Promise<void>): Promise<void> {
    await tidy().catch(() => undefined);
  }
}
