import { inChunks } from '../rows.ts';
import type { Database } from '../tables.ts';

export interface MemoKind {
  name: string;
  milliseconds: number;
  /** Of all its memos together, in whatever unit `put` is given. The oldest make room. */
  size: number;
}

/** Short-lived texts that one request leaves for a later one, which may reach another server. */
export class Memos {
  constructor(
    private readonly kind: MemoKind,
    private readonly clock: { now(): number },
  ) {}

  /** The key must be new. */
  async put(database: Database, key: string, value: string, size = 1): Promise<void> {
    const { name: kind, milliseconds } = this.kind;
    await this.#makeRoom(database, size);
    const row = { kind, key, value, size, expires_at: this.clock.now() + milliseconds };
    await database.insertInto('memos').values(row).execute();
  }

  async get(database: Database, key: string): Promise<string | undefined> {
    const query = this.#unexpired(database).select('value').where('key', '=', key);
    return (await query.executeTakeFirst())?.value;
  }

  async all(database: Database): Promise<string[]> {
    return (await this.#unexpired(database).select('value').execute()).map(({ value }) => value);
  }

  /** Removes it. Of several who ask at once, one gets it. */
  async take(database: Database, key: string): Promise<string | undefined> {
    const removal = this.#removal(database, [key]).returning(['value', 'expires_at']);
    const row = await removal.executeTakeFirst();
    return row && row.expires_at > this.clock.now() ? row.value : undefined;
  }

  async #makeRoom(database: Database, size: number): Promise<void> {
    await pruneMemos(database, this.clock.now());
    const newestFirst = this.#unexpired(database).orderBy('expires_at', 'desc');
    let room = this.kind.size - size;
    const surplus: string[] = [];
    for (const memo of await newestFirst.select(['key', 'size']).execute()) {
      room -= memo.size;
      if (room < 0) surplus.push(memo.key);
    }
    for (const keys of inChunks(surplus)) await this.#removal(database, keys).execute();
  }

  #unexpired(database: Database) {
    return database
      .selectFrom('memos')
      .where('kind', '=', this.kind.name)
      .where('expires_at', '>', this.clock.now());
  }

  #removal(database: Database, keys: readonly string[]) {
    return database.deleteFrom('memos').where('kind', '=', this.kind.name).where('key', 'in', keys);
  }
}

/** Removes those of every kind that have expired by this time. */
export async function pruneMemos(database: Database, time: number): Promise<void> {
  await database.deleteFrom('memos').where('expires_at', '<=', time).execute();
}
