import type { Timetable, Value } from '@millrace/kit';
import { KeptValues } from './connection-kept.ts';
import { sqlTimetable } from './connection-times.ts';
import type { Presence } from './presence.ts';
import { now } from './rows.ts';
import type { Database } from './tables.ts';
import type { Vault } from './vault.ts';

/**
 * Saved connections, encrypted. What a connection keeps and its timetable are filed under an
 * `owner`: its name, or the variable that gives it.
 */
export class SqlConnections {
  readonly kept: KeptValues;
  readonly #vault: Vault;

  constructor(
    private readonly database: Database,
    presence: Presence,
    vault: Vault,
  ) {
    this.#vault = vault;
    this.kept = new KeptValues(database, presence, this.#vault);
  }

  /** Needs no key. */
  list(): Promise<{ name: string; type: string }[]> {
    return this.database
      .selectFrom('connections')
      .select(['name', 'type'])
      .orderBy('name')
      .execute();
  }

  /** The connection's JSON, with its `type`. */
  async get(name: string): Promise<Value | undefined> {
    const query = this.database.selectFrom('connections').select('sealed').where('name', '=', name);
    const row = await query.executeTakeFirst();
    const remedy = `run "millrace connections remove ${name}" and add it again`;
    return row && this.#vault.open(labelOf(name), row.sealed, remedy);
  }

  /** Replaces any connection of this name. */
  async save(name: string, type: string, written: Value): Promise<void> {
    const row = { type, sealed: this.#vault.seal(labelOf(name), written), updated_at: now() };
    await this.database
      .insertInto('connections')
      .values({ name, ...row })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute();
  }

  /** Removes all that is filed under a name or an owner. False if there was nothing. */
  remove(owner: string): Promise<boolean> {
    return this.database.transaction().execute(async (transaction) => {
      await transaction.deleteFrom('connection_times').where('owner', '=', owner).execute();
      await transaction.deleteFrom('connection_creators').where('name', '=', owner).execute();
      const removed = [
        ...(await transaction.deleteFrom('connections').where('name', '=', owner).execute()),
        ...(await transaction.deleteFrom('connection_kept').where('owner', '=', owner).execute()),
      ];
      return removed.some(({ numDeletedRows }) => numDeletedRows > 0n);
    });
  }

  timetable(owner: string): Timetable {
    return sqlTimetable(this.database, owner);
  }
}

function labelOf(name: string): string {
  return `the connection "${name}"`;
}
