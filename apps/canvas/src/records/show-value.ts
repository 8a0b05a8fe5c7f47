import { isFields, isNumeric, type Value } from '@millrace/values';
import { counted } from '../ui/format.ts';

const LONGEST_SHOWN = 160;
const LISTED_ITEMS = 8;
const LOOKS_LIKE_ANOTHER_KIND =
  /^(?:|null|missing|true|false|[-+]?\.?\d[\d.]*(?:e[-+]?\d+)?)$|^[\s"[{]|\s$/i;

export interface ShownValue {
  kind: 'text' | 'number' | 'boolean' | 'nothing' | 'nested';
  text: string;
}

function cut(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/**
 * One short line, whatever the value's size. Text has quotes only where it could be mistaken,
 * and so never where `isAllText`.
 */
export function showValue(value: Value | undefined, isAllText = false): ShownValue {
  if (value === undefined) return { kind: 'nothing', text: 'missing' };
  if (value === null) return { kind: 'nothing', text: 'null' };
  if (typeof value === 'boolean') return { kind: 'boolean', text: String(value) };
  if (isNumeric(value)) return { kind: 'number', text: String(value) };
  if (typeof value === 'string') {
    const start = cut(value);
    const line = start.replace(/\r?\n/g, '↵');
    const needsQuotes = !isAllText && LOOKS_LIKE_ANOTHER_KIND.test(start);
    return { kind: 'text', text: needsQuotes ? `"${line}"` : line };
  }
  if (isFields(value)) {
    const size = Object.keys(value).length;
    return { kind: 'nested', text: size === 0 ? '{}' : `{${counted(size, 'field')}}` };
  }
  const isFlat = value.length <= LISTED_ITEMS && !value.some(hasMembers);
  const inside = isFlat
    ? cut(value.map((item) => showValue(item).text).join(', '))
    : counted(value.length, 'item');
  return { kind: 'nested', text: `[${inside}]` };
}

function hasMembers(value: Value): boolean {
  return Array.isArray(value) || isFields(value);
}
