import type { Database } from '../tables.ts';
import type { PasswordLinkRow, UserRow } from './access-tables.ts';
import { changeTopic } from './stamps.ts';

export class SqlUsers {
  constructor(private readonly database: Database) {}

  list(): Promise<UserRow[]> {
    return this.#all().orderBy('username').execute();
  }

  named(username: string): Promise<UserRow | undefined> {
    return this.#all().where('username', '=', username).executeTakeFirst();
  }

  owner(): Promise<UserRow | undefined> {
    return this.#all().where('is_owner', '=', 1).executeTakeFirst();
  }

  /** False if the name is taken, or if it would be a second owner. */
  async add(user: UserRow): Promise<boolean> {
    const added = await this.database
      .insertInto('users')
      .values(user)
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst();
    return added !== undefined;
  }

  update({ id, role, is_disabled }: UserRow): Promise<void> {
    return this.database.transaction().execute(async (transaction) => {
      await transaction
        .updateTable('users')
        .set({ role, is_disabled })
        .where('id', '=', id)
        .execute();
      if (is_disabled) await signOutEverywhere(transaction, id);
      if (is_disabled || role !== 'admin') await withdrawLinksFrom(transaction, id);
    });
  }

  remove(id: string): Promise<void> {
    return changeTopic(this.database, 'grants', async (transaction) => {
      await signOutEverywhere(transaction, id);
      await withdrawLinksFrom(transaction, id);
      await transaction.deleteFrom('api_tokens').where('user_id', '=', id).execute();
      await transaction.deleteFrom('connection_creators').where('user_id', '=', id).execute();
      await handGrantsToAdmins(transaction, id);
      await transaction.deleteFrom('users').where('id', '=', id).execute();
    });
  }

  /** False if the password is no longer the one that `user` was read with. */
  changePassword(user: UserRow, passwordHash: string): Promise<boolean> {
    return this.database.transaction().execute(async (transaction) => {
      if (!(await isUnchanged(transaction, user))) return false;
      await setPassword(transaction, user.id, passwordHash);
      return true;
    });
  }

  /** It takes the place of the user's earlier link. */
  async putLink(link: PasswordLinkRow): Promise<void> {
    await this.database
      .insertInto('password_links')
      .values(link)
      .onConflict((conflict) => conflict.column('user_id').doUpdateSet(link))
      .execute();
  }

  ofLink(hash: string, now: string): Promise<UserRow | undefined> {
    return userOfSecret(this.database, 'password_links', hash, now);
  }

  /** Sets the password and uses the link up. Gives nothing if the link does not work. */
  useLink(hash: string, now: string, passwordHash: string): Promise<UserRow | undefined> {
    return this.database.transaction().execute(async (transaction) => {
      const user = await userOfSecret(transaction, 'password_links', hash, now);
      if (!user) return undefined;
      await setPassword(transaction, user.id, passwordHash);
      return { ...user, password_hash: passwordHash };
    });
  }

  async pruneLinks(now: string): Promise<void> {
    await this.database.deleteFrom('password_links').where('expires_at', '<=', now).execute();
  }

  #all() {
    return this.database.selectFrom('users').selectAll();
  }
}

/** Checking a password is slow, and meanwhile it may be changed or its user disabled. */
export async function isUnchanged(transaction: Database, user: UserRow): Promise<boolean> {
  const same = await transaction
    .selectFrom('users')
    .select('id')
    .where('id', '=', user.id)
    .where('password_hash', '=', user.password_hash)
    .where('is_disabled', '=', 0)
    .executeTakeFirst();
  return same !== undefined;
}

/** The user behind a session or a link, if it has not expired and they are not disabled. */
export function userOfSecret(
  database: Database,
  table: 'sessions' | 'password_links',
  hash: string,
  now: string,
): Promise<UserRow | undefined> {
  return database
    .selectFrom(table)
    .innerJoin('users', 'users.id', 'user_id')
    .selectAll('users')
    .where('hash', '=', hash)
    .where('expires_at', '>', now)
    .where('is_disabled', '=', 0)
    .executeTakeFirst();
}

async function setPassword(transaction: Database, id: string, hash: string): Promise<void> {
  await transaction
    .updateTable('users')
    .set({ password_hash: hash })
    .where('id', '=', id)
    .execute();
  await signOutEverywhere(transaction, id);
}

async function signOutEverywhere(transaction: Database, id: string): Promise<void> {
  await transaction.deleteFrom('sessions').where('user_id', '=', id).execute();
  await transaction.deleteFrom('password_links').where('user_id', '=', id).execute();
}

/** A former admin could otherwise come back through a link that they made and kept. */
async function withdrawLinksFrom(transaction: Database, id: string): Promise<void> {
  await transaction.deleteFrom('password_links').where('issuer_id', '=', id).execute();
}

/** Only deleting them would open to everyone whatever had no other grant. */
async function handGrantsToAdmins(transaction: Database, id: string): Promise<void> {
  const held = await transaction
    .deleteFrom('grants')
    .where('holder_kind', '=', 'user')
    .where('holder', '=', id)
    .returningAll()
    .execute();
  for (const grant of held) {
    await transaction
      .insertInto('grants')
      .values({ ...grant, holder_kind: 'role', holder: 'admin' })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
