import { hash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Writer } from '../fence.ts';
import { filePresence, type Presence } from '../presence.ts';
import type { Database } from '../tables.ts';
import type { Vault } from '../vault.ts';
import { SqlCarrier } from './carrier.ts';
import { ifMissing } from './file-chunks.ts';

/**
 * This machine's folders for the attempts in a shared store, each named `ATTEMPT~PROCESS~TRY`.
 * The store takes a paused process for dead, so a lock on a file tells which are really gone.
 */
export class WorkingFolders {
  readonly machine: string;
  readonly root: string;
  readonly #processes: Presence;
  readonly #openTries = new Set<number>();
  #lastTry = 0;

  constructor(
    private readonly database: Database,
    home: string,
    readonly vault: Vault,
  ) {
    this.machine = hash('sha256', `${hostname()} ${home}`, 'base64url');
    this.root = join(home, 'staging');
    this.#processes = filePresence(join(home, 'holders'));
  }

  openTry(writer: Writer): SqlCarrier {
    this.#openTries.add(++this.#lastTry);
    return new SqlCarrier(this.database, writer, this, this.#lastTry);
  }

  nameOf(attemptId: string, tryNumber: number): string {
    return [attemptId, this.#processes.holder(), tryNumber].join('~');
  }

  /** Whether nothing can write to the folder any more. */
  async isDeserted(name: string): Promise<boolean> {
    const [, writer] = name.split('~');
    return !!writer && !(await this.#processes.isAlive(writer));
  }

  async closeTry(tryNumber: number): Promise<void> {
    this.#openTries.delete(tryNumber);
    for (const name of await readdir(this.root).catch(ifMissing([]))) {
      const isLeft = this.#isOfClosedTry(name) || (await this.isDeserted(name));
      if (!isLeft || (await this.#isOnlyCopy(name))) continue;
      await rm(join(this.root, name), { recursive: true, force: true });
    }
  }

  close(): void | Promise<void> {
    return this.#processes.close();
  }

  #isOfClosedTry(name: string): boolean {
    const [, writer, tryNumber] = name.split('~');
    return writer === this.#processes.holder() && !this.#openTries.has(Number(tryNumber));
  }

  async #isOnlyCopy(name: string): Promise<boolean> {
    const attempt = await this.database
      .selectFrom('attempts')
      .select('id')
      .where('folder', '=', name)
      .where('checkpoint', 'is not', null)
      .where('carried_for', 'is', null)
      .executeTakeFirst();
    return attempt !== undefined;
  }
}
