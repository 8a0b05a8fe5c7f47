import {
  columnsOf,
  compileFields,
  defineBlock,
  type FieldPath,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  mergeFields,
  recordBuilder,
  requireFields,
  reshaper,
  send,
  setting,
  type Value,
  whenReady,
  withField,
  z,
} from '@millrace/kit';

const settings = z
  .strictObject({
    fields: setting
      .named(setting.formula())
      .optional()
      .describe('A formula for each field of the new record, in column order.')
      .meta({ editor: 'mapper' }),
    value: setting
      .formula()
      .optional()
      .describe('One formula for the whole record, in place of `fields`. Missing gives null.')
      .meta({ advanced: true }),
    keep: z
      .union(
        [
          z.boolean(),
          z.array(setting.fieldPath()).meta({ title: 'Some', item: 'field', isOrdered: true }),
        ],
        {
          error: 'Expected true, or a list of field names.',
        },
      )
      .optional()
      .describe('Incoming fields to put before `fields`: true for all of them, or a list.')
      .meta({
        hint: 'They come before the fields above.',
        title: 'Keep incoming fields',
        placeholder: 'None',
        labels: { true: 'All' },
      }),
    drop: z
      .array(setting.fieldPath())
      .optional()
      .describe('Keeps every incoming field but these. Dots reach nested ones.')
      .meta({ advanced: true, item: 'field' }),
  })
  .superRefine(({ fields, value, keep, drop }, context) => {
    const refuse = (message: string) => context.addIssue({ code: 'custom', message });
    if (value && (fields || keep || drop)) {
      refuse('"value" is the whole record, so it cannot go with "fields", "keep" or "drop".');
    } else if (!value && !fields && !keep && !drop) {
      refuse('Give "fields", "value", "keep" or "drop".');
    } else if (drop && keep !== undefined && keep !== true) {
      refuse('"drop" keeps all other fields, so it cannot go with this "keep".');
    }
  });

export const map = defineBlock({
  type: 'map',
  kind: 'transform',
  title: 'Map',
  family: 'Shaping',
  icon: 'arrow-right-left',
  description: 'Makes a new record from each one.',
  settings,
  example: { fields: { owner: "owner.first & ' ' & owner.last" }, drop: ['address.street'] },
  stateless: true,
  traits({ fields, value, keep, drop }) {
    if (value || drop || keep === true) return { isPure: true };
    const kept = (keep || []).map(({ path }) => path);
    return { isPure: true, columns: [...new Set([...kept, ...(fields?.keys() ?? [])])] };
  },
  summary({ fields, value, keep, drop }) {
    if (value) return value.source;
    const listed = (verb: string, names: string[]) =>
      names.length > 0 ? [`${verb} ${names.join(', ')}`] : [];
    const parts = [
      ...listed('Keep', Array.isArray(keep) ? keep.map(({ path }) => path) : []),
      ...listed(keep || drop ? 'Add' : 'Make', [...(fields?.keys() ?? [])]),
      ...listed('Drop', drop?.map(({ path }) => path) ?? []),
    ];
    return parts.join('. ') || (keep === true || drop ? 'Keep every field' : 'No fields');
  },
  start({ fields = new Map(), value, keep, drop }) {
    const formula = value ?? compileFields(fields);
    if (!keep && !drop) {
      const sendMade = (made: Value | undefined) => send(made ?? null);
      return { each: (record, scope) => whenReady(formula.evaluate(record, scope), sendMade) };
    }
    const keptOf = Array.isArray(keep) ? picker(keep) : dropper(drop ?? []);
    if (fields.size === 0) return { each: (record) => send(keptOf(requireFields(record))) };
    const layOver = reshaper(overlay);
    return {
      each: (record, scope) =>
        whenReady(formula.evaluate(record, scope), (made) =>
          send(layOver(keptOf(requireFields(record)), requireFields(made ?? {}))),
        ),
    };
  },
});

/** A field whose formula gives nothing is missing afterwards, even if it was there before. */
function overlay(kept: Fields, made: Fields): Fields {
  const merged = mergeFields(kept, made);
  const isStale = (key: string) => !Object.hasOwn(made, key) && Object.hasOwn(kept, key);
  const stale = columnsOf(made).filter(isStale);
  if (stale.length === 0) return merged;
  return fieldsFrom(
    columnsOf(merged).map((key) => [key, stale.includes(key) ? undefined : getField(merged, key)]),
  );
}

function picker(paths: readonly FieldPath[]): (record: Fields) => Fields {
  const readers = new Map(paths.map(({ path, read }) => [path, read]));
  const build = recordBuilder([...readers.keys()]);
  const reads = [...readers.values()];
  return (record) => build(reads.map((read) => read(record)));
}

function dropper(paths: readonly FieldPath[]): (record: Fields) => Fields {
  const drop = (record: Fields) => paths.reduce(withoutPath, record);
  if (paths.length === 0 || paths.some(({ path }) => path.includes('.'))) return drop;
  const dropAtTop = reshaper(drop);
  return (record) => dropAtTop(record, {});
}

function withoutPath(record: Fields, { path }: { path: string }): Fields {
  const columns = columnsOf(record);
  if (columns.includes(path)) {
    const others = columns.filter((key) => key !== path);
    return fieldsFrom(others.map((key) => [key, getField(record, key)]));
  }
  const [first = path, ...rest] = path.split('.');
  const nested = getField(record, first);
  if (rest.length === 0 || nested === undefined) return record;
  return withField(record, first, withoutInside(nested, rest));
}

/** In a list, a step is a position, or else applies to every item. */
function withoutInside(value: Value, steps: readonly string[]): Value {
  if (isFields(value)) return withoutPath(value, { path: steps.join('.') });
  if (!Array.isArray(value)) return value;
  const [first = '', ...rest] = steps;
  if (!/^\d+$/.test(first)) return value.map((item) => withoutInside(item, steps));
  if (rest.length === 0) return value.filter((_item, at) => at !== Number(first));
  return value.map((item, at) => (at === Number(first) ? withoutInside(item, rest) : item));
}
