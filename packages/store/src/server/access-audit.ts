import type { Database } from '../tables.ts';
import type { AuditRow } from './access-tables.ts';

export interface AuditPage {
  actor?: string | undefined;
  action?: string | undefined;
  /** Only entries older than the one with this id. */
  before?: string | undefined;
  limit: number;
}

export class SqlAuditLog {
  constructor(private readonly database: Database) {}

  async add(entry: AuditRow): Promise<void> {
    await this.database.insertInto('audit_log').values(entry).execute();
  }

  /** Newest first. */
  list({ actor, action, before, limit }: AuditPage): Promise<AuditRow[]> {
    let query = this.database.selectFrom('audit_log').selectAll();
    if (actor !== undefined) query = query.where('actor', '=', actor);
    if (action !== undefined) query = query.where('action', '=', action);
    if (before !== undefined) query = query.where('id', '<', before);
    return query.orderBy('id', 'desc').limit(limit).execute();
  }

  /** Removes up to `limit` entries from before a time, and says how many. */
  async prune(before: string, limit: number): Promise<number> {
    const old = this.database
      .selectFrom('audit_log')
      .select('id')
      .where('id', '<', before)
      .limit(limit);
    const { numDeletedRows } = await this.database
      .deleteFrom('audit_log')
      .where('id', 'in', old)
      .executeTakeFirst();
    return Number(numDeletedRows);
  }
}
