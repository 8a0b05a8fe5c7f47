import type { Capacity, NewColumnType, SqlType } from '@millrace/kit';
import { INT64_RANGE } from '@millrace/kit/sql';

const INTEGER_BITS = new Map([
  ['tinyint', 8n],
  ['smallint', 16n],
  ['mediumint', 24n],
  ['int', 32n],
  ['bigint', 64n],
]);
/** By the prefix of `text` or `blob`. */
const LARGE_BYTES = new Map([
  ['tiny', 255],
  ['', 65_535],
  ['medium', 16_777_215],
]);
/** An index holds 3,072 bytes, at four to a character. Some are left for a key's other parts. */
const KEY_CHARACTERS = 760;

/** `declared` starts as `COLUMN_TYPE` does, such as `decimal(10,2) unsigned`. */
export function capacityOf(declared: string, isMariaDb: boolean): Capacity {
  const [, name = '', first, second] = /^(\w+)(?:\((\d+)(?:,(\d+))?\))?/.exec(declared) ?? [];
  const size = first === undefined ? undefined : Number(first);
  const scale = second === undefined ? undefined : Number(second);
  const digits = scale === undefined ? {} : { wholeDigits: Number(size) - scale, scale };
  if (declared === 'tinyint(1)' || declared === 'bit(1)') return { type: 'boolean' };

  const bits = INTEGER_BITS.get(name);
  if (bits) {
    const lowest = declared.includes('unsigned') ? 0n : -(2n ** (bits - 1n));
    return { type: 'integer', range: [`${lowest}`, `${lowest + 2n ** bits - 1n}`] };
  }
  const [, prefix = '', large] = /^(\w*)(text|blob)$/.exec(name) ?? [];
  if (large)
    return { type: large === 'text' ? 'string' : 'bytes', mostBytes: LARGE_BYTES.get(prefix) };

  switch (name) {
    case 'decimal':
      return { type: 'number', ...digits };
    case 'float':
      return { type: 'number', floatBits: 32, ...digits };
    case 'double':
      return { type: 'number', floatBits: 64, ...digits };
    case 'year':
      return { type: 'integer', range: ['1901', '2155'] };
    case 'date':
      return { type: 'date' };
    case 'datetime':
    case 'timestamp':
      return { type: 'datetime', scale: size ?? 0 };
    case 'time':
      return { type: 'other', scale: size ?? 0 };
    case 'json':
      // MariaDB keeps the text. MySQL parses it, and rounds its numbers.
      return isMariaDb ? { type: 'json' } : { type: 'json', floatBits: 64, range: INT64_RANGE };
    case 'char':
    case 'varchar':
      return { type: 'string', mostCharacters: size };
    case 'binary':
      return { type: 'bytes', leastBytes: size, mostBytes: size };
    case 'varbinary':
    case 'bit':
      return { type: 'bytes', mostBytes: size };
    case 'enum':
      return { type: 'string', choices: choicesIn(declared) };
    default:
      return { type: 'other' };
  }
}

function choicesIn(declared: string): string[] {
  const quoted = [...declared.matchAll(/'((?:[^']|'')*)'/g)];
  return quoted.map(([, choice = '']) => choice.replaceAll("''", "'").replaceAll('\\\\', '\\'));
}

export function newTypes(keyParts: number, isMariaDb: boolean): Record<NewColumnType, SqlType> {
  const typeOf = (declared: string) => ({ declared, holds: capacityOf(declared, isMariaDb) });
  const keyLength = Math.min(255, Math.floor(KEY_CHARACTERS / keyParts));
  // The usual collations would take "a", "A" and "a " for one key.
  const collation = isMariaDb ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin';
  const text = keyParts > 0 ? `varchar(${keyLength})` : 'longtext';
  return {
    string: typeOf(`${text} CHARACTER SET utf8mb4 COLLATE ${collation}`),
    integer: typeOf('bigint'),
    number: typeOf('decimal(65,30)'),
    boolean: typeOf('tinyint(1)'),
    date: typeOf('date'),
    datetime: typeOf('datetime(6)'),
    json: typeOf('json'),
    bytes: typeOf(keyParts > 0 ? `varbinary(${keyLength})` : 'longblob'),
  };
}
