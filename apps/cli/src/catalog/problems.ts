import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CatalogUse, Problem } from '@millrace/flow';
import { FolderCatalog } from '@millrace/host/catalog/folder-catalog';
import { FatalError, steadyCatalog } from '@millrace/kit';
import { type SqlCatalog, sharedDatabaseIn } from '@millrace/store';
import { DATABASE_FILE } from '@millrace/store/server/backup-file';
import { withStore } from '../host.ts';

/** What a run would say of these dictionaries and tables. It makes no store where there is none. */
export function catalogProblems(uses: readonly CatalogUse[], folder: string, home: string) {
  async function check(stored: SqlCatalog | undefined): Promise<Problem[]> {
    const catalog = steadyCatalog(new FolderCatalog(folder, stored));
    const problems: Problem[] = [];
    for (const use of uses) {
      try {
        await (use.kind === 'table' ? catalog.reference(use.name) : catalog.dictionary(use));
      } catch (error) {
        if (!(error instanceof FatalError)) throw error;
        problems.push(
          ...error.message.split('\n').map((message) => ({ block: use.block, message })),
        );
      }
    }
    return problems;
  }
  const hasStore = sharedDatabaseIn(process.env) || existsSync(join(home, DATABASE_FILE));
  return hasStore ? withStore(home, (store) => check(store.catalog)) : check(undefined);
}
