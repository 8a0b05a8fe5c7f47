import {
  type BlockContext,
  DataError,
  FatalError,
  type FieldPath,
  type Fields,
  fieldReader,
  fieldSetter,
  type MaybePromise,
  mergeFields,
  type Outcome,
  type ReferenceTable,
  requireFields,
  reshaper,
  send,
  sendAll,
  suggest,
  type Transform,
  type Value,
} from '@millrace/kit';
import { FieldWatch, RecordKey } from '@millrace/kit/spill';
import type { LookupSettings } from './lookup.ts';
import { type Found, LARGE_MATCH_BYTES, LookupTable } from './lookup-table.ts';

const KEPT_ROWS = {
  fail: 'first',
  first: 'first',
  last: 'last',
  each: 'all',
  list: 'all',
} as const;

export async function startJoin(
  settings: LookupSettings,
  context: BlockContext,
): Promise<Transform> {
  const { reference: name, key, tableKey = key } = settings;
  if (name === undefined) return join(settings, key ?? [], tableKey ?? [], context);

  const reference = await context.catalog.reference(name);
  const columns = referenceKey(settings, reference);
  const instance = join(settings, key ?? columns, columns, context);
  try {
    for await (const page of reference.rows()) {
      context.signal.throwIfAborted();
      for (const row of page) instance.addToTable(row);
    }
  } catch (error) {
    instance.close();
    throw error;
  }
  return {
    ...instance,
    snapshot: () => reference.version,
    restore(version) {
      if (version !== reference.version) throw new Error(`The table "${name}" has changed.`);
    },
  };
}

function referenceKey(
  { reference: name, key, tableKey }: LookupSettings,
  { key: ownKey, columns }: ReferenceTable,
): readonly FieldPath[] {
  const unknown = tableKey?.find(({ path }) => !columns.includes(path))?.path;
  if (unknown !== undefined) {
    throw new FatalError(
      `The table "${name}" has no column "${unknown}".${suggest(unknown, columns)}`,
    );
  }
  if (!tableKey && key && key.length !== ownKey.length) {
    throw new FatalError(
      `The key of the table "${name}" is "${ownKey.join('", "')}". Give "key" a field for each, or set "tableKey".`,
    );
  }
  return tableKey ?? ownKey.map((path) => ({ path, read: fieldReader(path) }));
}

function join(
  { as, noMatch, manyMatches }: LookupSettings,
  keyFields: readonly FieldPath[],
  tableKeyFields: readonly FieldPath[],
  context: BlockContext,
) {
  const key = new RecordKey(keyFields);
  const table = new LookupTable(new RecordKey(tableKeyFields), KEPT_ROWS[manyMatches], context);
  const watch = new FieldWatch(keyFields);
  const addRow = as === undefined ? undefined : fieldSetter(as);
  const fillIn = reshaper((record, row) => mergeFields(mergeFields(record, row), record));
  const wantedBy = (record: Fields) =>
    table.key.describe(keyFields.map(({ read }) => read(record)));

  function joined(record: Fields, row: Value): Value {
    return addRow ? addRow(record, row) : fillIn(record, requireFields(row));
  }

  function unmatched(record: Fields): Outcome {
    if (noMatch === 'fail') throw new DataError(`No row of the table has ${wantedBy(record)}.`);
    context.count('unmatched');
    if (noMatch === 'drop') return undefined;
    return send(manyMatches === 'list' ? joined(record, []) : record);
  }

  function answer(record: Fields): MaybePromise<Outcome> {
    watch.see(record);
    const text = key.of(record);
    if (text === undefined) return unmatched(record);
    const match = table.find(text);
    if (!match) return unmatched(record);
    const outcome = matched(record, match);
    // After a promise the engine sends on what is due, so large rows never fill a whole batch.
    return match.bytes > LARGE_MATCH_BYTES ? Promise.resolve(outcome) : outcome;
  }

  function matched(record: Fields, { row, rows, count }: Found): Outcome {
    if (manyMatches === 'list') return send(joined(record, [...rows]));
    if (count > 1 && manyMatches === 'each')
      return sendAll(rows.map((each) => joined(record, each)));
    if (count === 1 || manyMatches !== 'fail') return send(joined(record, row));
    throw new DataError(
      `${count} rows of the table have ${wantedBy(record)}. Set "manyMatches" to say which to take.`,
    );
  }

  async function sealTable(): Promise<void> {
    const [absent] = table.watch.neverSeen;
    if (absent !== undefined)
      throw new FatalError(`No row of the table has the field "${absent}".`);
    await table.sorted.seal();
  }

  return {
    addToTable: (row: Value) => table.add(row),
    each(incoming: Value) {
      const record = requireFields(incoming);
      return table.sorted.isSealed ? answer(record) : sealTable().then(() => answer(record));
    },
    close() {
      table.sorted.close();
      watch.warn(context);
    },
  };
}
