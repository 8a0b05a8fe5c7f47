import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Database } from '@millrace/store';
import { type AuditPage, SqlAuditLog } from '@millrace/store/server/access-audit';
import { BoundedCache } from '../bounded-cache.ts';
import type { Clock } from '../clock.ts';
import { DAY, timestamp } from './times.ts';

const KEPT_FOR = 365 * DAY;
const PRUNED_AT_ONCE = 500;
const QUIET_PERIOD = { milliseconds: 10 * 60_000, size: 10_000 };

export type AuditDetails = Record<string, string | number | boolean>;

export interface AuditEntry {
  actor: string;
  action: string;
  path: string;
  details: AuditDetails;
  address: string;
  /** One entry stands for this actor's repeats in the next ten minutes. */
  isFrequent?: boolean | undefined;
}

export class AuditLog {
  readonly #stored: SqlAuditLog;
  /** With the count, it orders the entries of one millisecond and keeps processes apart. */
  readonly #writer = randomBytes(4).toString('hex');
  #count = 0;
  readonly #recent: BoundedCache<true>;

  constructor(
    database: Database,
    private readonly clock: Clock,
  ) {
    this.#stored = new SqlAuditLog(database);
    this.#recent = new BoundedCache(QUIET_PERIOD, clock);
  }

  async add({ details, isFrequent, ...entry }: AuditEntry): Promise<void> {
    if (isFrequent) {
      const key = JSON.stringify([entry.actor, entry.action, entry.path, entry.address]);
      if (this.#recent.get(key)) return;
      this.#recent.set(key, true);
    }
    const at = timestamp(this.clock);
    const id = `${at}-${(this.#count++).toString(36).padStart(8, '0')}-${this.#writer}`;
    return this.#stored.add({ ...entry, id, logged_at: at, details: JSON.stringify(details) });
  }

  async list(page: AuditPage) {
    const rows = await this.#stored.list(page);
    return rows.map(({ id, logged_at: at, actor, action, path, address, ...row }) => {
      const details: AuditDetails = JSON.parse(row.details);
      return { id, at, actor, action, path, details, address };
    });
  }

  /** In small steps, between which requests are served. */
  async prune(signal: AbortSignal): Promise<void> {
    const before = timestamp(this.clock, -KEPT_FOR);
    while (!signal.aborted && (await this.#stored.prune(before, PRUNED_AT_ONCE)) > 0) {
      await setImmediate();
    }
  }
}
