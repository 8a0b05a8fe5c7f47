import type { BlockContext, Transform } from '@millrace/kit';
import {
  BitSet,
  Bytes,
  EntryLog,
  FieldWatch,
  IdentityWatch,
  RecordKey,
  Sorter,
  SortKey,
} from '@millrace/kit/spill';
import type { DedupeSettings } from '../dedupe.ts';
import { HeldRecords } from './held-records.ts';
import { Ranking } from './ranking.ts';

const NO_KEY = new Bytes();

/** The records wait in their order. Only their keys are sorted, each one to keep ahead of its duplicates. */
export function deduping(settings: DedupeSettings, context: BlockContext): Transform {
  const { keep, by, as, noKey } = settings;
  const recordKey = new RecordKey(settings.key);
  const ranking = by && new Ranking(by, as, context);
  const watch = new FieldWatch(by ? [...settings.key, by] : settings.key);
  const held = new HeldRecords();
  const byKey = new Sorter(context);
  const records = new EntryLog(context);
  const key = new SortKey();
  let arrivals = 0;

  /** Gives their positions. */
  async function findDuplicates(): Promise<BitSet> {
    const keys = new IdentityWatch();
    const duplicates = new BitSet();
    await byKey.drainInto((entry) => {
      if (keys.isNew(entry)) keys.moveTo(entry);
      else duplicates.add(entry.position);
    });
    if (duplicates.size > 0) context.count('duplicates', duplicates.size);
    return duplicates;
  }

  return {
    each(record, _scope, ticket) {
      watch.see(record);
      const identity = noKey === 'fail' ? recordKey.required(record) : recordKey.of(record);
      const position = arrivals++;
      if (identity !== undefined) {
        key.clear().identity(identity);
        ranking?.write(record, key, true);
        if (keep === 'latest') key.double(-position);
        byKey.add(key, '', position);
      }
      if (identity === undefined && noKey === 'drop') context.count('without a key');
      else records.add(NO_KEY, held.textOf(record, ticket), position);
      return undefined;
    },
    async *release() {
      const duplicates = await findDuplicates();
      arrivals = 0;
      yield* records.drain((position) => !duplicates.has(position), held.read);
    },
    close() {
      byKey.clear();
      records.clear();
      watch.warn(context);
    },
  };
}
