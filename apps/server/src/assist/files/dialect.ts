/* The settings without which the reader would refuse a file, or take it for one record. */
import { EncodingError, type FormatName } from '@millrace/formats';
import { isFields, keysOf, type Value } from '@millrace/kit';
import { likeliestList } from '@millrace/kit/http';
import { recordsPathOf } from '../records-path.ts';
import { type Dialect, type Head, type Sample, sampleOf } from './head.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SPREADSHEET_ENCODING = 'windows-1252';
const KEY_OF_LIST = /"([^"\\]{1,100})"\s*:\s*\[\s*\{/g;
const MOST_KEYS = 3;

export interface Reading extends Sample {
  dialect: Dialect;
}

export async function readingOf(head: Head, format: FormatName, most: number): Promise<Reading> {
  let reading: Reading = { ...(await sampleOf(head, format, {}, most)), dialect: {} };
  const choices: string[] = [];
  async function choose(setting: Dialect, reason: string): Promise<void> {
    const dialect = { ...reading.dialect, ...setting };
    reading = { ...(await sampleOf(head, format, dialect, most)), dialect };
    choices.push(reason);
  }

  if (reading.fault instanceof EncodingError) {
    await choose(
      { encoding: SPREADSHEET_ENCODING },
      `It is not UTF-8, so it is read as ${SPREADSHEET_ENCODING}. If letters look wrong, it has another encoding.`,
    );
  }
  // The reader asks for this setting by name, at the line that it takes for the header.
  const { line, message } = reading.fault ?? {};
  if (line !== undefined && message?.includes('"skipLines"')) {
    await choose({ skipLines: line - 1 }, `The header is taken to be on line ${line}.`);
  }
  const records = format === 'json' ? await wrappedListIn(head, reading) : undefined;
  if (records !== undefined) await choose({ records }, `The records are the list at "${records}".`);
  return { ...reading, notes: [...choices, ...reading.notes] };
}

async function wrappedListIn(head: Head, reading: Reading): Promise<string | undefined> {
  const text = head.bytes.toString();
  if (!text.trimStart().startsWith('{') || reading.fault) return undefined;
  const [document] = reading.records;
  if (document !== undefined) {
    return likeliestList(document)?.holdsObjects ? recordsPathOf(document) : undefined;
  }
  // The object goes on past the head, so only the reader can tell which list is at its top.
  for (const [, records] of [...text.matchAll(KEY_OF_LIST)].slice(0, MOST_KEYS)) {
    const sample = await sampleOf(head, 'json', { ...reading.dialect, records }, 1);
    if (sample.records.length > 0) return records;
  }
  return undefined;
}

/** The one that the reader found by itself: stated, it gives the same columns. */
export async function delimiterOf(
  head: Head,
  format: FormatName,
  { dialect, records }: Reading,
): Promise<string | undefined> {
  const columnsIn = ([first]: Value[]) => (isFields(first) ? keysOf(first) : []);
  const columns = columnsIn(records);
  if (columns.length < 2) return undefined;
  for (const delimiter of DELIMITERS) {
    const sample = await sampleOf(head, format, { ...dialect, delimiter }, 1);
    if (columnsIn(sample.records).join('\n') === columns.join('\n')) return delimiter;
  }
  return undefined;
}
