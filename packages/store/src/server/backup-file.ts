import { createHmac } from 'node:crypto';
import { FatalError } from '@millrace/kit';
import type Sqlite from 'better-sqlite3';
import type { Key } from '../vault-key.ts';

/* A backup is the store's SQLite file with one more table, which holds a `BackupLabel`. */

export const DATABASE_FILE = 'millrace.db';
export const KEY_FILE = 'key';

export interface BackupLabel {
  madeAt: string;
  /** Tells the key that its secrets were sealed with from any other. Null if none was at hand. */
  keyPrint: string | null;
  /** In base64. Null unless the backup was asked to hold it. */
  key: string | null;
}

export function printOf({ bytes }: Key): string {
  return createHmac('sha256', bytes).update('millrace backup').digest('hex');
}

export function addLabel(file: Sqlite.Database, label: BackupLabel): void {
  file.exec('create table backup_label (madeAt text not null, keyPrint text, key text)');
  file.prepare('insert into backup_label values (@madeAt, @keyPrint, @key)').run(label);
}

/** Leaves no trace of it, since the key must not stay in the store's free pages. */
export function takeLabel(file: Sqlite.Database): BackupLabel {
  const table = file.prepare("select 1 from sqlite_schema where name = 'backup_label'").get();
  const label = table ? file.prepare<[], BackupLabel>('select * from backup_label').get() : null;
  if (!label) throw new FatalError('It was not made by "millrace backup".');
  file.pragma('secure_delete = on');
  file.exec('drop table backup_label');
  return label;
}

export function checkIntegrity(file: Sqlite.Database): void {
  const verdict = file.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok') throw new FatalError(`The database is damaged: ${verdict}`);
}
