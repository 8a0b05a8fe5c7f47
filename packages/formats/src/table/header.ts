import { textOf } from '@millrace/values';
import { FormatError, type ReaderOptions } from '../reader.ts';
import type { TableRow } from './row.ts';
import { respell } from './spellings.ts';

export interface Header {
  line: number;
  /** A distinct name for each cell of the row. */
  names: string[];
  /** Cells up to the last that has a name. Those past it often come from a stray delimiter. */
  width: number;
}

export function readHeader(row: TableRow, options: ReaderOptions): Header {
  if (row.cells.some((cell) => textOf(cell).includes('\0'))) {
    throw new FormatError(
      'The first row holds NUL characters. If the file is UTF-16, set "encoding" to "utf-16le" or "utf-16be".',
      row.rowLine,
    );
  }
  const written = options.columns ?? writtenNames(row, options.header ?? true);
  const width = written.findLastIndex((name) => name !== '') + 1 || written.length;
  const names = distinctNames(written);
  names.slice(0, width).forEach((name, position) => {
    if (name === written[position]) return;
    const reason = written[position] === '' ? 'has no name' : `repeats "${written[position]}"`;
    options.onNote?.(`Column ${position + 1} ${reason}, so it is called "${name}".`);
  });
  const spelled = options.spell?.(names) ?? asSpelledElsewhere(names, options);
  return { line: row.rowLine, names: spelled, width };
}

export function asSpelledElsewhere(
  written: readonly string[],
  options: Pick<ReaderOptions, 'types' | 'knownColumns' | 'onNote'>,
): string[] {
  const { types, knownColumns } = options;
  const names = respell(written, [...(types?.keys() ?? []), ...(knownColumns ?? [])]);
  names.forEach((name, position) => {
    knownColumns?.add(name);
    if (name !== written[position])
      options.onNote?.(`"${written[position]}" is read as "${name}".`);
  });
  return names;
}

function writtenNames(row: TableRow, isHeader: boolean): string[] {
  if (!isHeader) return row.cells.map((_, position) => nameByPosition(position));
  return row.cells.map((cell, position) =>
    row.wasQuoted?.(position) ? textOf(cell) : textOf(cell).trim(),
  );
}

function nameByPosition(position: number): string {
  return `column_${position + 1}`;
}

function distinctNames(written: readonly string[]): string[] {
  const taken = new Set(written);
  const lastNumber = new Map<string, number>();
  return written.map((name, position) => {
    const base = name === '' ? nameByPosition(position) : name;
    let number = lastNumber.get(base);
    if (number === undefined && (name !== '' || !taken.has(base))) {
      lastNumber.set(base, 1);
      return base;
    }
    do number = (number ?? 1) + 1;
    while (taken.has(`${base}_${number}`));
    lastNumber.set(base, number);
    taken.add(`${base}_${number}`);
    return `${base}_${number}`;
  });
}
