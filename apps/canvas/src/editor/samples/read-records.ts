import { DataError, type Value } from '@millrace/values';
import { readJson } from '../../schema-form/read-json.ts';

/** UTF-8, or what a byte-order mark says; failing those, what older Windows programs save. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** The records in a JSON list, one JSON value or JSON Lines. Throws with the place of a mistake. */
export function readRecords(text: string): Value[] {
  const lines = text.split(/\r\n?|\n/);
  const firstLine = lines.find((line) => line.trim() !== '');
  if (firstLine === undefined) throw new DataError('There are no records in it.');

  const whole = readJson(text);
  if ('value' in whole) return Array.isArray(whole.value) ? whole.value : [whole.value];
  if ('mistake' in readJson(firstLine)) throw new DataError(whole.mistake);

  return lines.flatMap((line, place) => {
    if (line.trim() === '') return [];
    const read = readJson(line, place + 1);
    if ('mistake' in read) throw new DataError(read.mistake);
    return [read.value];
  });
}
