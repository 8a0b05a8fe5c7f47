import { COLUMNS, columnsOf, declaredColumns, fieldsFrom, getField, withField } from './fields.ts';
import { GeneratedCode } from './generated-code.ts';
import { recordBuilder } from './record-builder.ts';
import type { Fields, Value } from './value.ts';

/** Makes a record of the fields of two others. */
export type Reshape = (first: Fields, second: Fields) => Fields;

/** Generating code costs as much as this many records do without it. */
const RECORDS_BEFORE_GENERATING = 100;
/** Records that come in ever new shapes would have code generated for ever. */
const MOST_GENERATIONS = 8;

/**
 * A quicker `reshape` for many records of the same shapes. It must only move top-level fields
 * about, going by their names and not by their values.
 */
export function reshaper(reshape: Reshape): Reshape {
  let current: Reshape = general;
  let misses = 0;
  let generations = 0;

  function general(first: Fields, second: Fields): Fields {
    const isDue = ++misses >= RECORDS_BEFORE_GENERATING << generations;
    if (isDue && generations < MOST_GENERATIONS && isPlain(first) && isPlain(second)) {
      generations++;
      current = generate(reshape, Object.keys(first), Object.keys(second), general);
    }
    return reshape(first, second);
  }
  return (first, second) => current(first, second);
}

function isPlain(record: Fields): boolean {
  return declaredColumns(record) === undefined;
}

/** Runs `reshape` once, on records in which each field holds the code that reads it. */
function generate(reshape: Reshape, firstKeys: string[], secondKeys: string[], general: Reshape) {
  const code = new GeneratedCode();
  const probe = (name: string, keys: string[]): Fields =>
    fieldsFrom(keys.map((key) => [key, `${name}[${code.key(key)}]`]));
  const checkKeys = (name: string, keys: string[]) => `
    count = 0;
    for (const key in ${name}) if (key !== ${code.constant(keys)}[count++]) break usual;
    if (count !== ${keys.length} || ${name}[${code.constant(COLUMNS)}]) break usual;`;

  const made = reshape(probe('first', firstKeys), probe('second', secondKeys));
  const columns = columnsOf(made);
  const reads = columns.map((key) => getField(made, key) ?? 'undefined');
  return code.compile<Reshape>(
    'first, second',
    `let count;
     usual: {
       ${checkKeys('first', firstKeys)}
       ${checkKeys('second', secondKeys)}
       return ${code.constant(recordBuilder(columns))}([${reads}]);
     }
     return ${code.constant(general)}(first, second);`,
  );
}

export type FieldSetter = (record: Fields, value: Value) => Fields;

/** `withField` for many records. */
export function fieldSetter(key: string): FieldSetter {
  const set = reshaper((record, { value = null }) => withField(record, key, value));
  return (record, value) => set(record, { value });
}
