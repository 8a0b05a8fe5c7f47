import type { Capacity, NewColumnType, SqlType } from '@millrace/kit';
import { INT64_RANGE } from '@millrace/kit/sql';
import iconv from 'iconv-lite';

const UTF8 = 65001;
const GUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
/** A primary key holds 900 bytes, at two to a character. Some are left for a key's other parts. */
const KEY_CHARACTERS = 440;

/** `declared` starts as a column's definition does, such as `decimal(10,2)`. */
export function capacityOf(declared: string, codePage = 0): Capacity {
  const [, name = '', first, second] = /^(\w+)(?:\((\d+)(?:,(\d+))?\))?/.exec(declared) ?? [];
  const size = first === undefined ? undefined : Number(first);
  switch (name) {
    case 'bit':
      return { type: 'boolean' };
    case 'tinyint':
      return { type: 'integer', range: ['0', '255'] };
    case 'smallint':
      return { type: 'integer', range: ['-32768', '32767'] };
    case 'int':
      return { type: 'integer', range: ['-2147483648', '2147483647'] };
    case 'bigint':
      return { type: 'integer', range: INT64_RANGE };
    case 'decimal':
    case 'numeric':
      return { type: 'number', wholeDigits: Number(size) - Number(second), scale: Number(second) };
    case 'money':
      return { type: 'number', wholeDigits: 15, scale: 4 };
    case 'smallmoney':
      return { type: 'number', wholeDigits: 6, scale: 4 };
    case 'real':
      return { type: 'number', floatBits: 32 };
    case 'float':
      return { type: 'number', floatBits: 64 };
    case 'date':
      return { type: 'date' };
    case 'datetime2':
    case 'datetimeoffset':
      return { type: 'datetime', scale: size };
    case 'datetime':
      // It counts in 300ths of a second, so its milliseconds end in 0, 3 or 7.
      return { type: 'datetime', scale: 3, unfitText: String.raw`\.\d\d[124-689]` };
    case 'smalldatetime':
      return { type: 'datetime', scale: 0, unfitText: String.raw`T\d\d:\d\d:(?!00)` };
    case 'time':
      return { type: 'other', scale: size };
    case 'nchar':
    case 'nvarchar':
    case 'ntext':
      return { type: 'string', mostCodeUnits: size };
    case 'char':
    case 'varchar':
    case 'text':
      return narrowText(codePage, size);
    case 'binary':
      return { type: 'bytes', leastBytes: size, mostBytes: size };
    case 'varbinary':
    case 'image':
      return { type: 'bytes', mostBytes: size };
    case 'uniqueidentifier':
      // It would ignore whatever follows a valid one.
      return { type: 'other', unfitText: `^(?!(?:${GUID}|\\{${GUID}\\})$)` };
    default:
      return { type: 'other' };
  }
}

/** The server puts "?" or a look-alike for a character that a code page lacks, with no error. */
function narrowText(codePage: number, size: number | undefined): Capacity {
  if (codePage === UTF8) return { type: 'string', mostBytes: size };
  const encoding = `cp${codePage}`;
  const upperBytes = Array.from({ length: 128 }, (_, at) => Buffer.of(128 + at));
  const upperHalf = iconv.encodingExists(encoding)
    ? upperBytes.map((byte) => iconv.decode(byte, encoding)).join('')
    : '';
  const unfitText = String.raw`[^\0-\x7f${upperHalf.replaceAll('\ufffd', '')}]`;
  return { type: 'string', mostCharacters: size, unfitText };
}

export function newTypes(keyParts: number): Record<NewColumnType, SqlType> {
  const typeOf = (declared: string) => ({ declared, holds: capacityOf(declared) });
  const length = keyParts > 0 ? Math.floor(KEY_CHARACTERS / keyParts) : 'max';
  // The usual collations would take "a" and "A" for one key.
  const collation = keyParts > 0 ? ' COLLATE Latin1_General_100_BIN2' : '';
  const text = typeOf(`nvarchar(${length})${collation}`);
  return {
    string: text,
    integer: typeOf('bigint'),
    number: typeOf('decimal(38,18)'),
    boolean: typeOf('bit'),
    date: typeOf('date'),
    datetime: typeOf('datetimeoffset(7)'),
    json: text,
    bytes: typeOf(`varbinary(${length})`),
  };
}
