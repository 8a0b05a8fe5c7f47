import { inChunks } from '../rows.ts';
import type { Database } from '../tables.ts';
import type { GrantRow } from './access-tables.ts';
import { changeTopic } from './stamps.ts';

export class SqlGrants {
  constructor(private readonly database: Database) {}

  all(): Promise<GrantRow[]> {
    return this.database
      .selectFrom('grants')
      .selectAll()
      .orderBy('holder_kind')
      .orderBy('holder')
      .execute();
  }

  creators(): Promise<{ name: string; user_id: string }[]> {
    return this.database.selectFrom('connection_creators').selectAll().execute();
  }

  /** Puts `grants` in the place of all those on `names`, of which there is at least one. */
  replace(kind: GrantRow['kind'], names: string[], grants: GrantRow[]): Promise<void> {
    return changeTopic(this.database, 'grants', async (transaction) => {
      await transaction
        .deleteFrom('grants')
        .where('kind', '=', kind)
        .where('name', 'in', names)
        .execute();
      for (const chunk of inChunks(grants)) {
        await transaction.insertInto('grants').values(chunk).execute();
      }
    });
  }

  setCreator(name: string, userId: string | undefined): Promise<void> {
    return changeTopic(this.database, 'grants', async (transaction) => {
      await transaction.deleteFrom('connection_creators').where('name', '=', name).execute();
      if (userId === undefined) return;
      await transaction
        .insertInto('connection_creators')
        .values({ name, user_id: userId })
        .execute();
    });
  }
}
