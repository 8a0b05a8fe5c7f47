/* Gives the columns of a table that was read alone the spellings that earlier tables gave them. */
import { asSpelledElsewhere, respell } from '@millrace/formats';
import { columnsOf, fieldsFrom, getField, isFields, type Value } from '@millrace/kit';
import type { ColumnOptions } from './part-reader.ts';

export type Renames = ReadonlyMap<string, string>;

export function spelledAlone(written: readonly string[], { types }: ColumnOptions): string[] {
  return respell(written, types?.keys() ?? []);
}

/**
 * Gives nothing if renaming is not enough: read alone, a column was taken for one of `types`, and
 * converted, but an earlier table has shown it to be a column of its own.
 */
export function renamesFor(
  written: readonly string[],
  options: ColumnOptions,
): Renames | undefined {
  const alone = spelledAlone(written, options);
  const isMistaken = (name: string, at: number) =>
    name !== alone[at] && options.knownColumns?.has(name);
  if (written.some(isMistaken)) return undefined;
  const spellings = asSpelledElsewhere(written, options);
  const pairs = alone.map((name, at) => [name, spellings[at] ?? name] as const);
  return new Map(pairs.filter(([name, spelling]) => name !== spelling));
}

export function renamed(record: Value, renames: Renames | undefined): Value {
  if (!renames?.size || !isFields(record)) return record;
  return fieldsFrom(
    columnsOf(record).map((name) => [renames.get(name) ?? name, getField(record, name)]),
  );
}
