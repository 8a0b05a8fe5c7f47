import { rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { CarriedFor, Carrier } from '@millrace/kit';
import { dropCarried } from '../attempts.ts';
import type { Writer } from '../fence.ts';
import { openChunk, sealChunk } from '../sealed-chunks.ts';
import type { AttemptRow, Database } from '../tables.ts';
import type { Vault } from '../vault.ts';
import { appendChunk, chunksOf, ifMissing } from './file-chunks.ts';
import type { WorkingFolders } from './working-folders.ts';

/** The rows of `carried_chunks` for some of the files in an attempt's folder. */
export async function* carriedRows(
  vault: Vault,
  attemptId: string,
  folder: string,
  names: readonly string[],
) {
  let position = 0;
  for (const given of names) {
    for await (const { name, bytes } of chunksOf(folder, given)) {
      const content = await sealChunk(vault, labelOf(attemptId), bytes);
      yield { attempt_id: attemptId, position: position++, name, content };
    }
  }
}

export class SqlCarrier implements Carrier {
  constructor(
    private readonly database: Database,
    private readonly writer: Writer,
    private readonly folders: WorkingFolders,
    private readonly tryNumber: number,
  ) {}

  folderOf(attemptId: string): string {
    return join(this.folders.root, this.folders.nameOf(attemptId, this.tryNumber));
  }

  noteFolder(attemptId: string): Promise<void> {
    return this.#update(attemptId, { folder: basename(this.folderOf(attemptId)) });
  }

  async carry(attemptId: string, purpose: CarriedFor, names: readonly string[]): Promise<void> {
    await this.writer.inTurn((transaction) => dropCarried(transaction, attemptId));
    const folder = this.folderOf(attemptId);
    for await (const row of carriedRows(this.folders.vault, attemptId, folder, names)) {
      await this.writer.statement((database) =>
        database.insertInto('carried_chunks').values(row).execute(),
      );
    }
    await this.#update(attemptId, { carried_for: purpose });
  }

  async bring(attemptId: string, purpose: CarriedFor): Promise<boolean> {
    const { folder, carried_for } = await this.database
      .selectFrom('attempts')
      .select(['folder', 'carried_for'])
      .where('id', '=', attemptId)
      .executeTakeFirstOrThrow();
    if (carried_for === purpose) await this.#unpack(attemptId);
    else if (purpose === 'intent' || folder === null) return true;
    else if (!(await this.#takeDeserted(folder, attemptId))) return false;
    await this.noteFolder(attemptId);
    return true;
  }

  release(): Promise<void> {
    return this.folders.closeTry(this.tryNumber);
  }

  async #unpack(attemptId: string): Promise<void> {
    const folder = this.folderOf(attemptId);
    await rm(folder, { recursive: true, force: true });
    const chunks = this.database.selectFrom('carried_chunks').where('attempt_id', '=', attemptId);
    for (let position = 0; ; position++) {
      const query = chunks.select(['name', 'content']).where('position', '=', position);
      const chunk = await query.executeTakeFirst();
      if (!chunk) return;
      const bytes = await openChunk(this.folders.vault, labelOf(attemptId), chunk.content);
      await appendChunk(folder, { name: chunk.name, bytes });
    }
  }

  async #takeDeserted(name: string, attemptId: string): Promise<boolean> {
    if (!(await this.folders.isDeserted(name))) return false;
    const moving = rename(join(this.folders.root, name), this.folderOf(attemptId));
    return moving.then(() => true, ifMissing(false));
  }

  async #update(attemptId: string, changes: Partial<AttemptRow>): Promise<void> {
    await this.writer.statement((database) =>
      database.updateTable('attempts').set(changes).where('id', '=', attemptId).execute(),
    );
  }
}

function labelOf(attemptId: string): string {
  return `the files of attempt ${attemptId}`;
}
