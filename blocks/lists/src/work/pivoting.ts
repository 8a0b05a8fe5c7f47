import {
  asList,
  type BlockContext,
  DataError,
  excerpt,
  FatalError,
  keyOf,
  type Released,
  recordBuilder,
  suggest,
  type Transform,
  type Value,
} from '@millrace/kit';
import { Codec, detached, FieldWatch, RecordKey } from '@millrace/kit/spill';
import type { PivotSettings } from '../pivot.ts';
import { pathsOf } from '../settings.ts';
import { type Accumulator, BYTES_PER_SLOT } from './accumulators.ts';
import { aggregateOf } from './aggregates.ts';
import { Groups, slicesOf } from './groups.ts';
import type { FinishedGroup } from './open-groups.ts';

/** A row is as wide as all the columns, however few of them it fills. */
const PAGE_CELLS = 50_000;
const BYTES_PER_ROW = 64;
const BYTES_PER_CELL = 2 * BYTES_PER_SLOT;

/**
 * A part is a list in which each column's number is followed by a part for its cell. The result is
 * such a list of the cells' results.
 */
class Rows implements Accumulator {
  /** For each row, the slots of its cells by their columns. */
  readonly #rows: Map<number, number>[] = [];
  #cellCount = 0;

  constructor(private readonly cells: Accumulator) {}

  open(): void {
    this.#rows.push(new Map());
  }

  add(slot: number, part: Value): number {
    const row = this.#rows[slot];
    const pairs = asList(part);
    let bytes = 0;
    for (let at = 0; row && at < pairs.length; at += 2) {
      const column = Number(pairs[at]);
      let cell = row.get(column);
      if (cell === undefined) {
        cell = this.#cellCount++;
        this.cells.open();
        row.set(column, cell);
        bytes += BYTES_PER_CELL;
      }
      bytes += this.cells.add(cell, pairs[at + 1] ?? null);
    }
    return bytes;
  }

  asPart(slot: number): Value {
    return this.#pairsOf(slot, 'asPart');
  }

  result(slot: number): Value {
    return this.#pairsOf(slot, 'result');
  }

  #pairsOf(slot: number, form: 'asPart' | 'result'): Value[] {
    const pairs: Value[] = [];
    for (const [column, cell] of this.#rows[slot] ?? []) pairs.push(column, this.cells[form](cell));
    return pairs;
  }
}

export function pivoting(settings: PivotSettings, context: BlockContext): Transform {
  const { by = [], column, value, op, as, columns, fill, maxColumns } = settings;
  const codec = new Codec();
  const key = new RecordKey(by);
  const keyNames = pathsOf(by);
  const aggregate = aggregateOf({ op, field: value, as }, codec, context);
  const watch = new FieldWatch([...by, value]);
  const start = () => new Rows(aggregate.start());
  const rows = new Groups(key, { start, slotBytes: BYTES_PER_ROW }, codec, context);
  const numbers = new Map([...new Set(columns)].map((name, number) => [name, number]));

  function columnOf(record: Value): number {
    const name = keyOf(column.read(record));
    if (!name) throw new DataError(`The field "${column.path}" is blank, so it names no column.`);
    return numbers.get(name) ?? addColumn(name);
  }

  function addColumn(name: string): number {
    if (columns) {
      throw new DataError(`${excerpt(name)} is not among the "columns".${suggest(name, columns)}`);
    }
    if (keyNames.includes(name)) {
      throw new DataError(`The column ${excerpt(name)} would replace the key field of that name.`);
    }
    if (numbers.size === maxColumns) {
      throw new FatalError(
        `The field "${column.path}" names more than ${maxColumns} columns. "maxColumns" raises the limit.`,
      );
    }
    numbers.set(detached(name), numbers.size);
    return numbers.size - 1;
  }

  function rowFinisher() {
    const names = [...numbers.keys()];
    const build = recordBuilder([...keyNames, ...names]);
    return ({ key: keyValues, result: pairs }: FinishedGroup): Released => {
      const cells = new Array<Value | undefined>(names.length);
      for (let at = 0; at < pairs.length; at += 2) cells[Number(pairs[at])] = pairs[at + 1];
      let fault: string | undefined;
      const values = names.map((name, number) => {
        const result = cells[number];
        if (result === undefined) return fill;
        if (op !== 'only') return result;
        const [only = fill, second] = asList(result);
        if (second === undefined) return only;
        fault ??= `There are several values for ${excerpt(name)} in the row of ${key.describe(keyValues) || 'all records'}. Set "op" to say what to make of them.`;
        return result;
      });
      return { record: build([...keyValues, ...values]), fault };
    };
  }

  return {
    each(record) {
      watch.see(record);
      // The value is read first, so that a bad record adds no column.
      const part = aggregate.partOf(record);
      rows.add(record, [columnOf(record), part]);
      return undefined;
    },
    async *release() {
      const finish = rowFinisher();
      const pageRows = Math.ceil(PAGE_CELLS / (numbers.size + 1));
      if (!columns) numbers.clear();
      for await (const page of rows.drain()) {
        for (const slice of slicesOf(page, pageRows)) yield slice.map(finish);
      }
    },
    close() {
      rows.clear();
      watch.warn(context);
    },
  };
}
