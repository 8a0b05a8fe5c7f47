import { respell } from '@millrace/formats';
import { columnsOf, fieldsFrom, getField, isFields, type Value } from '@millrace/kit';

/** Gives the columns of a file that was read alone the spellings that earlier files gave them. */
export class ColumnSpellings {
  readonly #renames = new Map<string, string>();
  #settled = 0;

  constructor(
    private readonly typed: readonly string[],
    private readonly known: Set<string>,
  ) {}

  /** Takes all of the file's columns so far, to which each entry of an archive may add. */
  learn(columns: readonly string[], onNote: (message: string) => void): void {
    const spellings = respell(columns, [...this.typed, ...this.known]);
    for (; this.#settled < columns.length; this.#settled++) {
      const written = columns[this.#settled] ?? '';
      const spelling = spellings[this.#settled] ?? written;
      this.known.add(spelling);
      if (spelling === written) continue;
      this.#renames.set(written, spelling);
      onNote(`"${written}" is read as "${spelling}".`);
    }
  }

  apply(record: Value): Value {
    if (this.#renames.size === 0 || !isFields(record)) return record;
    return fieldsFrom(
      columnsOf(record).map((name) => [this.#renames.get(name) ?? name, getField(record, name)]),
    );
  }
}
