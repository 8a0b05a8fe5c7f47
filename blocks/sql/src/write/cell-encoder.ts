import { loadConverters } from '@millrace/formats';
import {
  type Capacity,
  type ColumnType,
  FieldError,
  isBinary,
  isFields,
  isNumeric,
  type Limits,
  parseNumber,
  type SqlType,
  stringifyJson,
  textOf,
  type Value,
} from '@millrace/kit';
import { bytesCell, bytesOf, isoTime, listCell } from '@millrace/kit/sql';
import { type NumberCheck, numberCheck } from './number-limits.ts';

/** A cell before it is escaped. A number is left as one, which is quicker to write. */
export type Encoded = string | number | null;

/** Throws a `FieldError` for a value that the column would refuse or change. */
export type Encode = (value: Value) => Encoded;

type Convert = (value: Value) => Value;

/** Text, in a column of one of these types, is read as that type. */
const CONVERTED: readonly ColumnType[] = ['integer', 'number', 'boolean', 'date', 'datetime'];
const HALF_A_CHARACTER = String.raw`\p{Surrogate}`;

export async function loadEncoder(name: string, sqlType: SqlType, limits: Limits): Promise<Encode> {
  const type = CONVERTED.find((each) => each === sqlType.holds.type);
  const converters = type && (await loadConverters({ types: new Map([[name, type]]), limits }));
  const encode = cellEncoder(name, sqlType, converters?.get(name));
  if (!sqlType.holds.isList) return encode;

  const encodeList = (items: Value[]): string =>
    items.length > 0 && items.every(Array.isArray)
      ? `{${items.map(encodeList)}}`
      : listCell(items.map(encode));
  return (value) => {
    if (Array.isArray(value)) return encodeList(value);
    if (value === null || value === '') return null;
    throw unfit(name, value, 'is not a list', sqlType);
  };
}

export function cellEncoder(name: string, sqlType: SqlType, convert: Convert = (v) => v): Encode {
  const { holds } = sqlType;
  const checkNumber = numberCheck(holds);
  const checkText = textCheck(holds);
  function pass(value: Value, reason: string | undefined): void {
    if (reason !== undefined) throw unfit(name, value, reason, sqlType);
  }
  function checked(value: Value, text: string): string {
    pass(value, checkText(text));
    return text;
  }

  switch (holds.type) {
    case 'integer':
    case 'number':
      return (value) => {
        const number = typeof value === 'boolean' ? Number(value) : convert(value);
        if (!isNumeric(number)) return null;
        pass(value, checkNumber(number));
        return typeof number === 'number' ? number : `${number}`;
      };
    case 'boolean':
    case 'date':
    case 'datetime':
      return (value) => {
        const converted = convert(value);
        return converted === null ? null : checked(value, isoTime(`${converted}`));
      };
    case 'json':
    case 'any': {
      const checkParts = holds.items || holds.members ? partCheck(holds) : undefined;
      return (value) => {
        pass(value, checkParts?.(value));
        if (holds.floatBits) pass(value, firstUnfitNumber(value, checkNumber));
        return value === null ? null : checked(value, stringifyJson(value));
      };
    }
    case 'bytes':
      return (value) => {
        if (value === null || value === '') return null;
        if (!isBinary(value)) throw unfit(name, value, 'is not { "base64": … }', sqlType);
        const bytes = bytesOf(value);
        pass(value, bytes.length > (holds.mostBytes ?? Infinity) ? 'is too long' : undefined);
        pass(value, bytes.length < (holds.leastBytes ?? 0) ? 'would be padded' : undefined);
        return bytesCell(bytes);
      };
    default:
      return (value) => {
        if (value === null || (value === '' && holds.type === 'other' && !holds.isList))
          return null;
        return checked(value, textOf(value));
      };
  }
}

function textCheck(holds: Capacity): (text: string) => string | undefined {
  const { mostCharacters = Infinity, mostBytes = Infinity, scale, choices, unfitText } = holds;
  const unfitPattern = new RegExp(
    [HALF_A_CHARACTER, ...(unfitText ? [unfitText] : [])].join('|'),
    'u',
  );
  const tooFine =
    scale === undefined || scale < 0 ? undefined : new RegExp(`\\.\\d{${scale}}0*[1-9]`);
  return (text) => {
    if (text.length > mostCharacters && [...text].length > mostCharacters) return 'is too long';
    if (text.length > (holds.mostCodeUnits ?? Infinity)) return 'is too long';
    if (text.length * 3 > mostBytes && Buffer.byteLength(text) > mostBytes) return 'is too long';
    if (tooFine?.test(text)) return 'would be rounded';
    if (choices && !choices.includes(text)) return `is not one of ${choices.join(', ')}`;
    return unfitPattern.test(text) ? 'cannot be kept as it is' : undefined;
  };
}

/** Finds a part of a typed list or structure that the database would change without an error. */
function partCheck(holds: Capacity): (value: Value) => string | undefined {
  const { type, items, members } = holds;
  if (items) {
    const check = partCheck(items);
    return (value) => partsOf(value).map(check).find(Boolean);
  }
  if (members) {
    const checks = new Map(members.map((each) => [each.name.toLowerCase(), partCheck(each.holds)]));
    return (value) =>
      Object.entries(isFields(value) ? value : {})
        .map(([name, member]) => checks.get(name.toLowerCase())?.(member))
        .find(Boolean);
  }
  if (type === 'integer' || type === 'number') {
    const check = numberCheck(holds);
    return (value) => {
      const number = typeof value === 'string' ? parseNumber(value) : value;
      return isNumeric(number) ? check(number) : undefined;
    };
  }
  const check = textCheck(holds);
  return (value) => (typeof value === 'string' ? check(value) : undefined);
}

function firstUnfitNumber(value: Value, check: NumberCheck): string | undefined {
  if (isNumeric(value)) return check(value);
  return partsOf(value)
    .map((part) => firstUnfitNumber(part, check))
    .find(Boolean);
}

function partsOf(value: Value): Value[] {
  if (isFields(value)) return Object.values(value);
  return Array.isArray(value) ? value : [];
}

function unfit(name: string, value: Value, reason: string, { declared }: SqlType): FieldError {
  const type = declared.replace(/ (?:CHARACTER SET|COLLATE) .*/, '');
  return new FieldError(name, value, `${reason}: the column is ${type}.`);
}
