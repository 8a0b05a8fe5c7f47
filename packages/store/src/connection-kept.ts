import { setTimeout as sleep } from 'node:timers/promises';
import type { Value } from '@millrace/kit';
import type { Presence } from './presence.ts';
import type { Database } from './tables.ts';
import type { Vault } from './vault.ts';

const POLL_MILLISECONDS = 25;

interface Keeper {
  /** The connection's name, for a message. */
  name: string;
  owner: string;
}

export interface KeptUpdate extends Keeper {
  /** Ends the wait for a turn. A change that has begun always runs to its end, and is saved. */
  signal: AbortSignal;
  change(kept: Value | undefined): Promise<Value>;
}

/**
 * What connections keep between runs, such as rotated tokens. A change may call a slow service,
 * so it holds a row by name, not by a transaction, and a dead holder's row is free to take.
 */
export class KeptValues {
  readonly #updates = new Set<Promise<Value>>();

  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
    private readonly vault: Vault,
  ) {}

  update(update: KeptUpdate): Promise<Value> {
    const running = this.#update(update).finally(() => this.#updates.delete(running));
    this.#updates.add(running);
    return running;
  }

  /** What was last saved, without waiting for a change that is under way. */
  async read(whose: Keeper): Promise<Value | undefined> {
    const row = await this.database
      .selectFrom('connection_kept')
      .select('sealed')
      .where('owner', '=', whose.owner)
      .executeTakeFirst();
    return this.#unseal(whose, row?.sealed ?? null);
  }

  /** Resolves once no change is under way. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#updates);
  }

  async #update({ name, owner, signal, change }: KeptUpdate): Promise<Value> {
    const { holder, sealed: before } = await this.#take(owner, signal);
    const row = this.database.updateTable('connection_kept').where('owner', '=', owner);
    try {
      const kept = this.#unseal({ name, owner }, before);
      this.vault.prepare();
      const changed = await change(kept);
      // A process that lost the row meanwhile may have the only token that still works.
      await row
        .set({ sealed: this.vault.seal(labelOf(owner), changed) })
        .where(({ eb, or }) => or([eb('holder', '=', holder), eb('sealed', '=', before)]))
        .execute();
      return changed;
    } finally {
      await row.set({ holder: null }).where('holder', '=', holder).execute();
    }
  }

  #unseal({ name, owner }: Keeper, sealed: string | null): Value | undefined {
    const remedy = `run "millrace connections remove ${name}" and give its credentials again`;
    return sealed === null ? undefined : this.vault.open(labelOf(owner), sealed, remedy);
  }

  /** Waits for the row, and gives what it holds and the name that it was taken under. */
  async #take(owner: string, signal: AbortSignal) {
    for (;;) {
      signal.throwIfAborted();
      const row = await this.database
        .selectFrom('connection_kept')
        .select('holder')
        .where('owner', '=', owner)
        .executeTakeFirst();
      const earlier = row?.holder ?? null;
      if (earlier !== null && (await this.presence.isAlive(earlier))) {
        await sleep(POLL_MILLISECONDS);
        continue;
      }
      const holder = this.presence.holder();
      const taken = await this.database
        .insertInto('connection_kept')
        .values({ owner, holder, sealed: null })
        .onConflict((conflict) =>
          conflict
            .column('owner')
            .doUpdateSet({ holder })
            .where('connection_kept.holder', earlier === null ? 'is' : '=', earlier),
        )
        .returning('sealed')
        .executeTakeFirst();
      if (taken) return { holder, sealed: taken.sealed };
    }
  }
}

function labelOf(owner: string): string {
  return `the tokens of "${owner}"`;
}
