import { createHash } from 'node:crypto';
import {
  columnsOf,
  declaredColumns,
  entriesOf,
  type Fields,
  isFields,
  stringifyJson,
  suggest,
  type Value,
} from '@millrace/kit';
import { PAGE_ROWS } from '@millrace/store/catalog/references';
import type { NewTable } from '@millrace/store/catalog/table-changes';
import { WrongCall } from '../wrong-call.ts';
import { chunksOf, readUpload } from './read-upload.ts';
import { RowChecks } from './row-checks.ts';
import { definitionText, type TableDefinition } from './table-definition.ts';

export const MOST_ROWS = 500_000;
const MOST_COLUMNS = 1000;

/** A reference table as a person gives it. */
export interface TableSource {
  name: string;
  definition: TableDefinition;
  file: Buffer;
}

export async function versionOf({ definition, file }: TableSource): Promise<string> {
  const hash = createHash('sha256').update(definitionText(definition));
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest().toString('hex', 0, 16);
}

/** Types and checks every row. Throws a `WrongCall` that names the lines at fault. */
export async function readTable(source: TableSource): Promise<NewTable> {
  const { name, definition, file } = source;
  const { key } = definition;
  const checks = new RowChecks(key);
  const pages = new Pages();
  const knownColumns = new Set(key);
  for await (const result of readUpload(file, 'csv', { ...definition, knownColumns })) {
    if ('error' in result) {
      checks.addFault(result.line, result.error.message);
      continue;
    }
    for (const [offset, row] of result.records.entries()) {
      if (!isFields(row)) continue;
      if (pages.rows === 0) requireKeyColumns(key, columnsOf(row));
      checks.checkKey(row, result.lines[offset] ?? 0);
      pages.add(row);
    }
  }
  checks.refuseFaults();
  if (pages.rows === 0) throw new WrongCall('The file has no rows below its header.');
  const version = await versionOf(source);
  return { name, version, key, file, definition: definitionText(definition), ...pages.finish() };
}

function requireKeyColumns(key: readonly string[], columns: readonly string[]): void {
  const unknown = key.find((column) => !columns.includes(column));
  if (unknown === undefined) return;
  throw new WrongCall(
    `The key names the column "${unknown}", which the file lacks.${suggest(unknown, columns)}`,
  );
}

/** Rows as the store keeps them. */
class Pages {
  rows = 0;
  #columns: readonly string[] = [];
  readonly #pages: Buffer[] = [];
  #page: Value[][] = [];

  /** A CSV row has the header's columns from the left, so a cell's place names its column. */
  add(row: Fields): void {
    const columns = columnsOf(row);
    if (columns.length > this.#columns.length) this.#columns = columns;
    if (++this.rows > MOST_ROWS || columns.length > MOST_COLUMNS) {
      throw new WrongCall(
        `A reference table has at most ${MOST_ROWS.toLocaleString('en')} rows and ${MOST_COLUMNS.toLocaleString('en')} columns. A flow can read a larger file with "file.read".`,
      );
    }
    const isInOrder = declaredColumns(row) === undefined;
    this.#page.push(isInOrder ? Object.values(row) : entriesOf(row).map(([, cell]) => cell));
    if (this.#page.length === PAGE_ROWS) this.#turn();
  }

  finish(): Pick<NewTable, 'rows' | 'columns' | 'pages'> {
    if (this.#page.length > 0) this.#turn();
    return { rows: this.rows, columns: [...this.#columns], pages: this.#pages };
  }

  #turn(): void {
    this.#pages.push(Buffer.from(stringifyJson(this.#page)));
    this.#page = [];
  }
}
