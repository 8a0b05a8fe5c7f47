import {
  declaredColumns,
  ExactNumber,
  type Fields,
  isFields,
  stringifyJson,
  type Value,
} from '@millrace/values';
import { asciiTable, type ByteOutput, type Phrase, phraseOf } from '../byte-output.ts';

const QUOTE = 34;
const COMMA = 44;
const COLON = 58;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;
const ESCAPED = asciiTable((character) => JSON.stringify(character) !== `"${character}"`);

/** A key as it is written, and the one that came after it last time, which spares a look-up. */
interface Key {
  readonly name: string;
  readonly phrase: Phrase;
  next: Key | undefined;
}

/** Bounded, since keys may be data, such as ids. */
const knownKeys = new Map<string, Key>();
const MOST_KEYS = 4096;
const LONGEST_KEY = 100;
const BEFORE_FIRST: Pick<Key, 'next'> = { next: undefined };

/** Writes what `stringifyJson` gives, with a short cut for plain objects, text and numbers. */
export function writeJson(output: ByteOutput, value: Value): void {
  if (typeof value === 'string') writeString(output, value);
  else if (typeof value === 'number' && Number.isFinite(value)) output.number(value);
  else if (value === null || typeof value === 'boolean') output.text(`${value}`);
  else if (isFields(value) && !declaredColumns(value)) writeFields(output, value);
  else if (value instanceof ExactNumber) output.text(value.toString());
  else output.text(stringifyJson(value));
}

function writeString(output: ByteOutput, text: string): void {
  if (!output.plainText(text, ESCAPED, QUOTE)) output.text(JSON.stringify(text));
}

function writeFields(output: ByteOutput, fields: Fields): void {
  let previous = BEFORE_FIRST;
  let separator = OPEN_OBJECT;
  for (const name in fields) {
    output.byte(separator);
    separator = COMMA;
    if (previous.next?.name !== name) previous.next = knownKey(name);
    if (previous.next) {
      output.phrase(previous.next.phrase);
      previous = previous.next;
    } else {
      writeString(output, name);
      output.byte(COLON);
    }
    writeJson(output, fields[name] ?? null);
  }
  if (separator === OPEN_OBJECT) output.byte(OPEN_OBJECT);
  output.byte(CLOSE_OBJECT);
}

function knownKey(name: string): Key | undefined {
  const isRoomFor = knownKeys.size < MOST_KEYS && name.length < LONGEST_KEY;
  if (isRoomFor && !knownKeys.has(name)) {
    knownKeys.set(name, { name, phrase: phraseOf(`${JSON.stringify(name)}:`), next: undefined });
  }
  return knownKeys.get(name);
}
