/* The sObject Collections of the REST API. */
import { entriesOf, isFields, isNumeric, parseJson, textOf, type Value, z } from '@millrace/kit';
import { comparable } from './salesforce-soql.ts';
import { NUMBER_TYPES, refusal, type SalesforceTable } from './salesforce-table.ts';
import { type FakeReply, type FakeRequest, jsonReply } from './traffic.ts';

const retrieval = z.strictObject({
  ids: z.array(z.string()).max(2000),
  fields: z.array(z.string()),
});

const writing = z.strictObject({
  allOrNone: z.literal(false),
  records: z.array(
    z.object({ attributes: z.object({ type: z.string() }) }).catchall(z.custom<Value>()),
  ),
});

export function rawJson(body: string): FakeReply {
  return { body, headers: { 'content-type': 'application/json' } };
}

export function retrieve(table: SalesforceTable, { body }: FakeRequest): FakeReply {
  const asked = retrieval.parse(parseJson(body.toString()));
  const fields = asked.fields.map((name) => table.field(name));
  const records = asked.ids.map((id) => {
    const row = table.rows.get(id);
    return row && row.IsDeleted !== 'true' ? table.jsonOf(row, fields) : 'null';
  });
  return rawJson(`[${records.join(',')}]`);
}

/** `key` is `id` for an update. `isLocked` is asked once for each record. */
export function write(
  tableOf: (name: string) => SalesforceTable,
  key: string,
  { body }: FakeRequest,
  isLocked: () => boolean,
): FakeReply {
  const { records } = writing.parse(parseJson(body.toString()));
  if (records.length > 200) throw refusal('EXCEEDED_ID_LIMIT', 'record limit reached');
  // A body that cannot be read writes nothing.
  const changes = records.map(({ attributes, ...record }) => {
    const table = tableOf(attributes.type);
    const values = entriesOf(record).map(
      ([name, value]) => [name, storedText(table, name, value)] as const,
    );
    return { table, values: Object.fromEntries(values) };
  });
  const results = changes.map(({ table, values }) =>
    isLocked()
      ? failure('UNABLE_TO_LOCK_ROW', 'unable to obtain exclusive access')
      : save(table, key, values),
  );
  return jsonReply(200, results);
}

function storedText(table: SalesforceTable, name: string, value: Value): string | undefined {
  const { type } = table.field(name);
  if (value === null) return undefined;
  if (
    isFields(value) ||
    Array.isArray(value) ||
    (NUMBER_TYPES.includes(type) && !isNumeric(value))
  ) {
    throw refusal('JSON_PARSER_ERROR', `Cannot deserialize instance of ${type}`);
  }
  return textOf(value);
}

function failure(statusCode: string, message: string, fields: string[] = []) {
  return { success: false, errors: [{ statusCode, message, fields }] };
}

function save(
  table: SalesforceTable,
  key: string,
  { id, ...values }: Record<string, string | undefined>,
) {
  const field = table.field(key);
  const isUpdate = key === 'id';
  if (!isUpdate && (!field.isExternalId || id !== undefined)) {
    throw refusal('INVALID_FIELD', 'Only external ids are supported.');
  }
  const readOnly = Object.keys(values).filter((name) => table.field(name).isReadOnly);
  if (readOnly.length > 0)
    return failure('INVALID_FIELD_FOR_INSERT_UPDATE', 'Unable to write', readOnly);

  const wanted = comparable(isUpdate ? id : values[key], field);
  // Searching every row for a whole id would slow the benchmark.
  const byId = table.rows.get(id ?? '');
  const candidates = byId && byId.IsDeleted !== 'true' ? [byId] : table.live;
  const [match, another] = candidates.filter(
    (row) => comparable(row[field.name], field) === wanted,
  );
  if (another) return failure('DUPLICATE_EXTERNAL_ID', 'more than one record found', [key]);
  if (!match && isUpdate)
    return failure('INVALID_CROSS_REFERENCE_KEY', 'invalid cross reference id');
  if ({ ...match, ...values }.Name === undefined) {
    return failure('REQUIRED_FIELD_MISSING', 'Required fields are missing: [Name]', ['Name']);
  }
  const saved = table.put(match ? Number(match.Id.slice(3, 15)) : table.rows.size + 1, values);
  return { id: saved, success: true, errors: [], ...(!isUpdate && { created: !match }) };
}
