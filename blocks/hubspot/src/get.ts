import { DataError, type Fields, textOf, type Value, z } from '@millrace/kit';
import type { Api, Keyed, Selection } from '@millrace/kit/connector';
import { BATCH_SIZE } from './connector.ts';
import { pathOf, propertyOf } from './names.ts';
import { flattener, propertiesOf, type Row, rowOf } from './records.ts';

const batchReply = z.object({
  results: z.array(z.custom<Value>()),
  errors: z
    .array(
      z.object({
        category: z.string(),
        message: z.string(),
        context: z.object({ ids: z.array(z.string()).default([]) }).prefault({}),
      }),
    )
    .default([]),
});

/** The rows come in no order. Properties go in the body, so any number of them fits. */
export async function readRows(
  api: Api,
  { object, key }: Keyed,
  keys: readonly string[],
  properties: string[],
): Promise<{ rows: Row[]; missing: string[] }> {
  const rows: Row[] = [];
  const missing: string[] = [];
  for (let at = 0; at < keys.length; at += BATCH_SIZE) {
    const inputs = keys.slice(at, at + BATCH_SIZE).map((id) => ({ id }));
    const by: Fields = key === 'id' ? {} : { idProperty: propertyOf(key) };
    const { results, errors } = await api.json(batchReply, {
      path: `${pathOf(object)}/batch/read`,
      body: { inputs, properties, propertiesWithHistory: [], ...by },
      isRepeatable: true,
    });
    // Any other failure inside a 207 would pass for records that do not exist.
    const failure = errors.find(({ category }) => category !== 'OBJECT_NOT_FOUND');
    if (failure) throw new DataError(`HubSpot could not read some records: ${failure.message}`);
    rows.push(...results.map(rowOf));
    missing.push(...errors.flatMap(({ context }) => context.ids));
  }
  return { rows, missing };
}

function keyIn({ id, properties }: Row, key: string): string {
  return key === 'id' ? id : textOf(properties[propertyOf(key)]);
}

export async function get(
  api: Api,
  query: Selection & Keyed,
  keys: readonly string[],
): Promise<Map<string, Fields>> {
  const { key } = query;
  const properties = propertiesOf(query, ...(key === 'id' ? [] : [propertyOf(key)]));
  const flatten = flattener(query);
  const { rows, missing } = await readRows(api, query, keys, properties);
  const byKey = new Map(rows.map((row) => [keyIn(row, key), row]));
  const found = new Map<string, Fields>();
  for (const wanted of keys) {
    let row = byKey.get(wanted);
    // HubSpot also finds a record by an id that was merged into it, or by an email in another
    // case, and does not say for which key. Such a key is asked for alone.
    if (!row && !missing.includes(wanted)) {
      [row] = (await readRows(api, query, [wanted], properties)).rows;
    }
    if (row) found.set(wanted, flatten(row));
  }
  return found;
}
