/* For a spreadsheet that comes as cells and not as a file, such as Google's. */
import type { ReaderOptions, ReadResult } from '../reader.ts';
import { loadNativeConverters } from '../types/native-converters.ts';
import { CellValues, FaultyCell } from './cell-values.ts';
import { type CellRange, statedRange } from './grid.ts';
import { type NumberStyle, PLAIN_NUMBER, styleOf } from './number-styles.ts';
import type { StoredCell } from './sheet-scanner.ts';
import { SheetTable } from './sheet-table.ts';

export { type CellRange, columnName } from './grid.ts';
export { keepsDigits } from './staged-cell.ts';

export interface GridCell {
  /** From 0. */
  column: number;
  /** A date is a number of days from 30 December 1899. */
  value: string | number | boolean;
  /** Its number format, such as `yyyy-mm-dd`. */
  pattern?: string | undefined;
  /** The value is the error's name, such as `#N/A`. */
  isError?: boolean;
}

export interface GridRow {
  /** From 1. */
  number: number;
  /** Only those that hold something. */
  cells: GridCell[];
}

/** Gives cells the values that those of a workbook would have. */
export class GridValues {
  readonly #styles: NumberStyle[] = [PLAIN_NUMBER];
  readonly #styleByPattern = new Map([['', 0]]);
  readonly cellValues = new CellValues({ at: () => undefined }, this.#styles, 'google');

  shown(cell: GridCell) {
    const value = this.cellValues.of(this.stored(cell));
    return value instanceof FaultyCell ? value.shown : value;
  }

  stored({ column, value, pattern = '', isError }: GridCell): StoredCell {
    const type = typeof value === 'number' ? 'n' : typeof value === 'boolean' ? 'b' : 'str';
    const style = this.#styleByPattern.get(pattern) ?? this.#addStyle(pattern);
    return { column, type: isError ? 'e' : type, style, value: `${value}`, formula: undefined };
  }

  #addStyle(pattern: string): number {
    const style = this.#styles.push(styleOf(pattern)) - 1;
    this.#styleByPattern.set(pattern, style);
    return style;
  }
}

/** Makes records of rows, by the same rules as for a workbook. */
export class GridReader {
  static async load(options: ReaderOptions): Promise<GridReader> {
    const values = new GridValues();
    const range = statedRange(options.range);
    const converters = await loadNativeConverters(options);
    const table = new SheetTable(values.cellValues, range, converters, options);
    return new GridReader(range, values, table, options);
  }

  private constructor(
    readonly range: CellRange,
    private readonly values: GridValues,
    private readonly table: SheetTable,
    private readonly options: ReaderOptions,
  ) {}

  read(rows: readonly GridRow[]): ReadResult[] {
    for (const { number, cells } of rows) {
      this.table.read({ number, cells: cells.map((cell) => this.values.stored(cell)) }, undefined);
    }
    return this.table.results.take();
  }

  end(): ReadResult[] {
    this.table.end(undefined);
    this.values.cellValues.noteHiddenTimes(this.options);
    return this.table.results.take();
  }
}
