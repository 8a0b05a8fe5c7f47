import { isMovedToFront, prototypeFor, setField } from './fields.ts';
import { GeneratedCode } from './generated-code.ts';
import type { Fields, Value } from './value.ts';

type Values = readonly (Value | undefined)[];
export type RecordBuilder = (values: Values) => Fields;

/** V8 keeps this many fields inside an object, and makes room for others three at a time. */
const MOST_INSIDE = 250;
/** Past this, V8 makes a hash table of any object. */
const MOST_WITH_A_CLASS = 1000;

/** Records of one builder share a hidden class, so the files of a folder should share a builder. */
const builders = new Map<string, RecordBuilder>();
const MOST_BUILDERS = 256;

/** Makes many records with the same distinct columns, from values in column order. */
export function recordBuilder(columns: readonly string[]): RecordBuilder {
  const key = JSON.stringify(columns);
  const known = builders.get(key);
  if (known) return known;
  if (builders.size === MOST_BUILDERS) builders.clear();
  // Read back from the key, as a name that was cut from a longer text would keep it in memory.
  const build = newBuilder(JSON.parse(key));
  builders.set(key, build);
  return build;
}

function newBuilder(columns: readonly string[]): RecordBuilder {
  const prototype = prototypeFor(columns);
  const buildOrdered: RecordBuilder = (values) => {
    const record: Fields = Object.create(prototype);
    columns.forEach((key, position) => {
      const value = values[position];
      if (value !== undefined) setField(record, key, value);
    });
    return record;
  };
  const { length } = columns;
  if (length === 0 || length > MOST_WITH_A_CLASS || columns.some(isMovedToFront)) {
    return buildOrdered;
  }

  const code = new GeneratedCode();
  const isMissing = columns.map((_key, at) => `values[${at}] === undefined`).join(' || ');
  // A constructor cannot give a record its own `__proto__`.
  const build =
    length <= MOST_INSIDE && !columns.includes('__proto__')
      ? `new ${code.constant(constructorFor(columns))}`
      : code.constant(blankFiller(columns));
  return code.compile(
    'values',
    `return ${isMissing} ? ${code.constant(buildOrdered)}(values) : ${build}(values);`,
  );
}

/** Unlike a literal with computed keys, a constructor makes room for all of its fields at once. */
function constructorFor(columns: readonly string[]): new (values: Values) => Fields {
  const code = new GeneratedCode();
  const stores = columns.map((key, at) => `this[${code.key(key)}] = values[${at}];`);
  const Made = code.compile<new (values: Values) => Fields>('values', stores.join(''));
  Made.prototype = Object.prototype;
  return Made;
}

/** A spread copies a blank record in one go, however wide it is. */
function blankFiller(columns: readonly string[]): RecordBuilder {
  const code = new GeneratedCode();
  const blank = code.constant(Object.fromEntries(columns.map((key) => [key, null])));
  const stores = columns.map((key, at) => `record[${code.key(key)}] = values[${at}];`);
  return code.compile(
    'values',
    `const record = { ...${blank} }; ${stores.join('')} return record;`,
  );
}
