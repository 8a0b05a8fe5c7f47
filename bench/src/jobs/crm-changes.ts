import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Fixture } from '../fixtures.ts';
import type { Job } from '../job.ts';
import { scripted } from './scripted.ts';

const SIZE = 50_000;

/** `CRM-get` and `CRM-upsert`, each with one change for every record of the account. */
export function getAndUpsertJobs(
  crm: string,
  accountOf: (records: number) => Promise<Fixture>,
  changeOf: (key: number) => object,
): Job[] {
  return ['get', 'upsert'].map((action) =>
    scripted(`${crm}-${action}`, SIZE, async (length, folder) => {
      const lines = Array.from({ length }, (_, at) => `${JSON.stringify(changeOf(at + 1))}\n`);
      await writeFile(join(folder, 'changes.jsonl'), lines.join(''));
      return accountOf(length);
    }),
  );
}
