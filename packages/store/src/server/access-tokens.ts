import type { Database } from '../tables.ts';
import type { ApiTokenRow } from './access-tables.ts';

export class SqlApiTokens {
  constructor(private readonly database: Database) {}

  async add(token: ApiTokenRow): Promise<void> {
    await this.database.insertInto('api_tokens').values(token).execute();
  }

  /** One user's, or everyone's. */
  list(userId: string | undefined) {
    const all = this.#withUsers().selectAll('api_tokens').select('username');
    const chosen = userId === undefined ? all : all.where('user_id', '=', userId);
    return chosen.orderBy('api_tokens.created_at', 'desc').orderBy('name').execute();
  }

  /** The user of a token that works, with the token's own name and role. */
  userOf(hash: string, now: string) {
    return this.#withUsers()
      .selectAll('users')
      .select(['api_tokens.name as token_name', 'api_tokens.role as token_role'])
      .where('hash', '=', hash)
      .where('is_disabled', '=', 0)
      .where((is) => is.or([is('expires_at', 'is', null), is('expires_at', '>', now)]))
      .executeTakeFirst();
  }

  /** With `userId`, only if it is that user's. */
  revoke(id: string, userId: string | undefined): Promise<{ name: string } | undefined> {
    const anyones = this.database.deleteFrom('api_tokens').where('id', '=', id);
    const chosen = userId === undefined ? anyones : anyones.where('user_id', '=', userId);
    return chosen.returning('name').executeTakeFirst();
  }

  #withUsers() {
    return this.database
      .selectFrom('api_tokens')
      .innerJoin('users', 'users.id', 'api_tokens.user_id');
  }
}
