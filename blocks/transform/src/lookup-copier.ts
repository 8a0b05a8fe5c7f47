import {
  columnsOf,
  declaredColumns,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  type Value,
} from '@millrace/kit';
import { detached } from '@millrace/kit/spill';

const MOST_SHARED = 2000;
const LONGEST_SHARED = 64;
/** A number, or the quotes and commas around a text and its name. */
const BYTES_PER_VALUE = 8;

/** Copies a table's rows, leaving no text that keeps a page of its file in memory. */
export class RowCopier {
  /** One copy of a text that many rows have, such as a category, stays in the processor's cache. */
  readonly #shared = new Map<string, string>();
  #bytes = 0;

  /** `bytes` is about the length of the row as JSON. */
  copy(row: Value): { copy: Value; bytes: number } {
    this.#bytes = 0;
    const copy = this.#copyValue(row);
    return { copy, bytes: this.#bytes };
  }

  #copyValue(value: Value): Value {
    this.#bytes += BYTES_PER_VALUE;
    if (typeof value === 'string') return this.#copyText(value);
    if (Array.isArray(value)) return value.map((item) => this.#copyValue(item));
    if (!isFields(value)) return value;
    return declaredColumns(value) ? this.#copyOrdered(value) : this.#copyPlain(value);
  }

  #copyPlain(record: Fields): Fields {
    const copy = { ...record };
    for (const name in copy) {
      this.#bytes += name.length;
      copy[name] = this.#copyValue(copy[name] ?? null);
    }
    return copy;
  }

  #copyOrdered(record: Fields): Fields {
    return fieldsFrom(
      columnsOf(record).map((name) => {
        this.#bytes += name.length;
        const field = getField(record, name);
        return [name, field === undefined ? field : this.#copyValue(field)];
      }),
    );
  }

  #copyText(text: string): string {
    this.#bytes += text.length;
    if (text.length > LONGEST_SHARED) return detached(text);
    const known = this.#shared.get(text);
    if (known !== undefined) return known;
    const copy = detached(text);
    if (this.#shared.size < MOST_SHARED) this.#shared.set(copy, copy);
    return copy;
  }
}
