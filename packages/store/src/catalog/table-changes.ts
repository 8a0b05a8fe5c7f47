import { setImmediate as letOthersRun } from 'node:timers/promises';
import { now } from '../rows.ts';
import type { Database } from '../tables.ts';
import { besideRuns } from '../turns.ts';
import { type Author, CatalogConflict, refuseClashingName } from './author.ts';
import { findTable, listTableNames, type SavedTable } from './references.ts';
import { PIECE_BYTES } from './table-contents.ts';
import { listUses, refuseDeletionInUse, usersInWords } from './uses.ts';

export interface NewTable
  extends Pick<SavedTable, 'name' | 'version' | 'key' | 'columns' | 'rows' | 'definition'> {
  file: Buffer;
  /** Each a JSON list of `PAGE_ROWS` rows, which are lists of cells. */
  pages: readonly Buffer[];
}

export interface Saving {
  author: Author;
  /** The version that it takes the place of, or `any`. Without it, the table must be new. */
  replaces?: string | undefined;
  isFromFolder?: boolean;
}

export const TABLE_OUTCOMES = ['created', 'replaced', 'unchanged'] as const;

export type TableOutcome = (typeof TABLE_OUTCOMES)[number];

export function saveTable(
  database: Database,
  table: NewTable,
  { author, replaces, isFromFolder }: Saving,
): Promise<TableOutcome> {
  const { name, version } = table;
  return besideRuns(database, async (transaction) => {
    const before = await findTable(transaction, name);
    if (before?.version === version) {
      const saved = transaction.updateTable('reference_tables').where('name', '=', name);
      if (isFromFolder) await saved.set({ folder_version: version }).execute();
      return 'unchanged';
    }
    refuseStale(name, before, replaces);
    if (before) await refuseHarm(transaction, before, table, author);
    else refuseClashingName(name, await listTableNames(transaction));

    await dropTable(transaction, name);
    await transaction
      .insertInto('reference_tables')
      .values({
        name,
        version,
        folder_version: isFromFolder ? version : (before?.folderVersion ?? null),
        row_count: table.rows,
        bytes: table.file.length,
        saved_at: now(),
        saved_by: author.name,
        key_columns: JSON.stringify(table.key),
        columns: JSON.stringify(table.columns),
        definition: table.definition,
      })
      .execute();
    for (const part of partsOf(table)) {
      await transaction.insertInto('reference_parts').values(part).execute();
      await letOthersRun();
    }
    return before ? 'replaced' : 'created';
  });
}

function* partsOf({ name, pages, file }: NewTable) {
  for (const [number, page] of pages.entries()) {
    yield { name, kind: 'rows', number, content: page.toString() } as const;
  }
  for (let number = 0; number * PIECE_BYTES < file.length; number++) {
    const content = file.toString('base64', number * PIECE_BYTES, (number + 1) * PIECE_BYTES);
    yield { name, kind: 'file', number, content } as const;
  }
}

function refuseStale(name: string, before: SavedTable | undefined, replaces: string | undefined) {
  if (replaces === 'any' || replaces === before?.version) return;
  if (!before) throw new CatalogConflict(`The table "${name}" has been deleted.`);
  throw new CatalogConflict(
    replaces === undefined
      ? `There is a table "${name}" already.`
      : `${before.savedBy} has changed the table "${name}" since you last saw it.`,
  );
}

/** A table steers the flows that read it, and they look its rows up by the key. */
async function refuseHarm(database: Database, before: SavedTable, table: NewTable, author: Author) {
  const uses = await listUses(database, 'table', table.name);
  const guarded = uses.filter(({ flow }) => !author.mayOnFlow(flow, 'editor'));
  if (guarded.length > 0) {
    throw new CatalogConflict(
      `The table "${table.name}" is used by ${usersInWords(guarded, author)}, which you may not edit.`,
    );
  }
  if (uses.length > 0 && JSON.stringify(before.key) !== JSON.stringify(table.key)) {
    throw new CatalogConflict(
      `The key of "${table.name}" must stay ${before.key.join(', ')}, as the table is used by ${usersInWords(uses, author)}. For another key, use another name.`,
    );
  }
}

/** Says whether there was one. */
export function removeTable(database: Database, name: string, author: Author): Promise<boolean> {
  return besideRuns(database, async (transaction) => {
    await refuseDeletionInUse(transaction, 'table', name, author);
    return dropTable(transaction, name);
  });
}

async function dropTable(transaction: Database, name: string): Promise<boolean> {
  await transaction.deleteFrom('reference_parts').where('name', '=', name).execute();
  const removal = transaction.deleteFrom('reference_tables').where('name', '=', name);
  return (await removal.executeTakeFirstOrThrow()).numDeletedRows > 0;
}
