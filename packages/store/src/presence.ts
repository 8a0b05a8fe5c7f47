import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { explainedForStore, isBusy } from './sqlite-errors.ts';

/** Tells whether the process behind a run is still there. */
export interface Presence {
  /** This process's name in the store. */
  holder(): string;
  isAlive(holder: string): Promise<boolean>;
  /**
   * Called, before any query fails for it, when others may have come to take this process for
   * dead. Its runs must stop. Whatever it does afterwards is done under a new `holder`.
   */
  onLost(listener: () => void): void;
  /**
   * Takes a name, such as `server`, until `close`. False if another process has it. Absent where
   * any number of servers may share the store.
   */
  claim?(name: string): boolean;
  close(): void | Promise<void>;
}

/**
 * Each process holds a lock on a file of its own, which the operating system frees however the
 * process ends. Unlike a process id or a heartbeat, that stays right across containers, reboots
 * and long pauses. Node has no file locks, so SQLite's are used.
 */
export function filePresence(folder: string): Required<Presence> {
  const name = randomUUID();
  const held = new Map<string, Sqlite.Database>();

  function lock(holder: string): Sqlite.Database {
    mkdirSync(folder, { recursive: true });
    let file: Sqlite.Database | undefined;
    try {
      file = new Sqlite(join(folder, holder), { timeout: 0 });
      return file.exec('pragma journal_mode = memory; begin exclusive');
    } catch (error) {
      file?.close();
      throw explainedForStore(error, dirname(folder));
    }
  }

  function release(file: Sqlite.Database): void {
    file.close();
    rmSync(file.name, { force: true });
  }

  function lockIfFree(holder: string): Sqlite.Database | undefined {
    try {
      return lock(holder);
    } catch (error) {
      if (isBusy(error)) return undefined;
      throw error;
    }
  }

  return {
    holder() {
      if (!held.has(name)) held.set(name, lock(name));
      return name;
    },
    async isAlive(holder) {
      const file = held.has(holder) ? undefined : lockIfFree(holder);
      if (file) release(file);
      return !file;
    },
    onLost() {},
    claim(wanted) {
      const file = held.get(wanted) ?? lockIfFree(wanted);
      if (file) held.set(wanted, file);
      return !!file;
    },
    close() {
      for (const file of held.values()) release(file);
      held.clear();
    },
  };
}
