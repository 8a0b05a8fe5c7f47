import { respell, type Spool } from '@millrace/formats';
import { keepsDigits } from '@millrace/formats/grid';
import {
  type BlockContext,
  columnsOf,
  DataError,
  entriesOf,
  FieldError,
  type Fields,
  Flattener,
  fieldsFrom,
  getField,
  isFields,
  isTruthy,
  kindOf,
  type MaybePromise,
  type RecordScope,
  suggest,
  textOf,
  type Value,
  whenReady,
  z,
} from '@millrace/kit';
import { jointKey, RecordKey } from '@millrace/kit/spill';
import type { WriteSettings } from '../write.ts';
import { type Cell, lineOf, type Row, spooledRows } from './load.ts';

const MOST_CHARACTERS = 50_000;

/** Checks records, and keeps them as rows until the commit. */
export class Intake {
  /** In the order in which they were met. */
  readonly columns = new Set<string>();
  rows = 0;
  hasDeletions = false;
  readonly #flattener = new Flattener({ lists: 'keep' });
  readonly #key: RecordKey | undefined;
  /** By key: the highest so far. */
  readonly #cursors = new Map<string, number>();

  constructor(
    private readonly settings: WriteSettings,
    private readonly header: readonly string[],
    readonly spool: Spool,
    private readonly report: Pick<BlockContext, 'warn'>,
  ) {
    this.#key = settings.key && new RecordKey(settings.key);
  }

  write(record: Value, scope: RecordScope): MaybePromise<void> {
    if (!isFields(record)) throw new DataError(`A row needs an object, not ${kindOf(record)}.`);
    const flat = this.#flattener.flatten(record);
    const key = this.#keyOf(flat);
    return whenReady(this.settings.deleteWhen?.evaluate(record, scope), (deletes) => {
      const { cursor } = scope;
      const isOutdated = key && cursor !== undefined && cursor < (this.#cursors.get(key) ?? cursor);
      if (isOutdated) return;
      const row = { key, cursor, cells: isTruthy(deletes) ? null : this.#cellsOf(flat) };
      this.spool.output.bytes(Buffer.from(lineOf(row)));
      this.#count(row);
    });
  }

  async snapshot(): Promise<Value> {
    return { bytes: await this.spool.snapshot(), columns: [...this.columns] };
  }

  async restore(state: Value): Promise<void> {
    const { bytes, columns } = z
      .object({ bytes: z.int(), columns: z.array(z.string()) })
      .parse(state);
    await this.spool.restore(bytes);
    for (const column of columns) this.columns.add(column);
    for await (const row of spooledRows(this.spool.file)) this.#count(row);
  }

  #count({ key, cursor, cells }: Row): void {
    this.rows++;
    this.hasDeletions ||= cells === null;
    if (key !== undefined && cursor !== undefined) this.#cursors.set(key, cursor);
  }

  #keyOf(flat: Fields): string | undefined {
    this.#key?.required(flat);
    // A blank cell cannot say whether it was given null or empty text.
    return this.#key && jointKey(this.#key.valuesIn(flat).map(textOf));
  }

  #cellsOf(given: Fields): [string, Cell][] {
    const known = [...new Set([...this.header, ...this.columns])];
    const flat = withNullsSpread(given, known);
    const fields = columnsOf(flat);
    const names = this.#namesFor(fields, known);
    const cells = fields.flatMap((field, at): [string, Cell][] => {
      const [name, value] = [names[at], getField(flat, field)];
      return name === undefined || value === undefined ? [] : [[name, cellOf(field, value)]];
    });
    if (cells.length === 0) throw new DataError('It has no field to write.');
    for (const name of names) if (name !== undefined) this.columns.add(name);
    return cells;
  }

  /** The column of each field, or nothing where it is dropped. */
  #namesFor(fields: readonly string[], known: readonly string[]): (string | undefined)[] {
    const { header, settings } = this;
    const trimmed = fields.map((field) => field.trim());
    if (trimmed.includes('') || new Set(trimmed).size < trimmed.length) {
      throw new DataError('The name of a field is blank, or differs from another only by spaces.');
    }
    // With the new columns too, or a field that has one could land in a column of a like name.
    const names = respell(trimmed, known);
    if (settings.newColumns === 'add' || header.length === 0) return names;
    return names.map((name) => {
      if (header.includes(name)) return name;
      const lack = `The sheet has no column "${name}".`;
      if (settings.newColumns === 'fail') {
        throw new DataError(`${lack}${suggest(name, header)} "newColumns" can add or drop it.`);
      }
      this.report.warn(`${lack} Its values were dropped.`);
      return undefined;
    });
  }
}

/** A null `address` clears `address.city`, which an upsert would otherwise leave as it was. */
function withNullsSpread(flat: Fields, columns: readonly string[]): Fields {
  const dotted = columns.filter((name) => name.includes('.') && getField(flat, name) === undefined);
  if (dotted.length === 0) return flat;
  const entries = entriesOf(flat).flatMap(([field, value]): [string, Value][] => {
    const prefix = `${field.toLowerCase()}.`;
    const inner =
      value === null ? dotted.filter((name) => name.toLowerCase().startsWith(prefix)) : [];
    const needsOwnColumn = inner.length === 0 || columns.includes(field);
    return (needsOwnColumn ? [field, ...inner] : inner).map((name) => [name, value]);
  });
  return fieldsFrom(entries);
}

/** A number that a sheet would round becomes text. */
function cellOf(field: string, value: Value): Cell {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number' && keepsDigits(value)) return value;
  const text = textOf(value);
  if (text.length <= MOST_CHARACTERS) return text || null;
  throw new FieldError(field, value, `is longer than a cell's ${MOST_CHARACTERS} characters.`);
}
