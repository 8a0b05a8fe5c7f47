import type { Database } from '../tables.ts';
import type { UserRow } from './access-tables.ts';
import { isUnchanged, userOfSecret } from './access-users.ts';

const MOST_SESSIONS_OF_A_USER = 50;

export class SqlSessions {
  constructor(private readonly database: Database) {}

  /** False if, since `user` was read, they were disabled or their password changed. */
  start(user: UserRow, hash: string, expiresAt: string): Promise<boolean> {
    return this.database.transaction().execute(async (transaction) => {
      if (!(await isUnchanged(transaction, user))) return false;
      const newest = transaction
        .selectFrom('sessions')
        .select('hash')
        .where('user_id', '=', user.id)
        .orderBy('expires_at', 'desc')
        .limit(MOST_SESSIONS_OF_A_USER - 1);
      await transaction
        .deleteFrom('sessions')
        .where('user_id', '=', user.id)
        .where('hash', 'not in', newest)
        .execute();
      await transaction
        .insertInto('sessions')
        .values({ hash, user_id: user.id, expires_at: expiresAt })
        .execute();
      return true;
    });
  }

  userOf(hash: string, now: string): Promise<UserRow | undefined> {
    return userOfSecret(this.database, 'sessions', hash, now);
  }

  async end(hash: string): Promise<void> {
    await this.database.deleteFrom('sessions').where('hash', '=', hash).execute();
  }

  async prune(now: string): Promise<void> {
    await this.database.deleteFrom('sessions').where('expires_at', '<=', now).execute();
  }
}
