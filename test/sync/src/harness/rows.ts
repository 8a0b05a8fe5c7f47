import { extname } from 'node:path';
import Papa from 'papaparse';
import { modeOfPath, type WriteMode } from './steps.ts';

/** One version of one record, with all its cells, as text that is the same in every format. */
export type Row = string;

/** The text of each published file, by name, in the order of the names. */
export type Files = ReadonlyMap<string, string>;

export function rowOf(record: object): Row {
  return JSON.stringify(Object.fromEntries(cellsOf(record, '')));
}

function cellsOf(record: object, prefix: string): [string, string][] {
  return Object.entries(record).flatMap(([name, value]): [string, string][] => {
    if (Array.isArray(value)) return [[prefix + name, JSON.stringify(value)]];
    if (typeof value === 'object') return cellsOf(value, `${prefix}${name}.`);
    return [[prefix + name, String(value)]];
  });
}

export function idOf(row: Row): number {
  return Number(JSON.parse(row).id);
}

/** Throws if the text is not a whole file of its format. */
export function rowsIn(name: string, text: string): Row[] {
  return recordsIn(name, text).map(rowOf);
}

function recordsIn(name: string, text: string): object[] {
  if (extname(name) === '.json') return JSON.parse(text);
  // A merged partition that has lost its last row.
  if (extname(name) === '.jsonl' && text === '') return [];
  if (!text.endsWith('\n')) throw new Error(`${name} ends in the middle of a line.`);
  const body = text.slice(0, -1);
  if (extname(name) === '.jsonl') return body.split('\n').map((line) => JSON.parse(line));
  const { data, errors } = Papa.parse<object>(body, { header: true, delimiter: ',' });
  if (errors[0]) throw new Error(`${name} is not valid CSV: ${errors[0].message}`);
  return data;
}

/** The rows of each file that the output of this mode has, oldest first. */
export function rowsByFile(files: Files, mode: WriteMode): Row[][] {
  return [...files]
    .filter(([name]) => modeOfPath(name) === mode)
    .map(([name, text]) => rowsIn(name, text));
}

export function rowsOf(files: Files, mode: WriteMode): Row[] {
  return rowsByFile(files, mode).flat();
}
