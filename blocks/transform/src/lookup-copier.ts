import { columnsOf, fieldsFrom, getField, isFields, type Value } from '@millrace/kit';
import { detached } from '@millrace/kit/spill';

const MOST_SHARED = 2000;
const LONGEST_SHARED = 64;

/** Copies a table's rows, leaving no text that keeps a page of its file in memory. */
export class RowCopier {
  /** One copy of a text that many rows have, such as a category, stays in the processor's cache. */
  readonly #shared = new Map<string, string>();

  copy(value: Value): Value {
    if (typeof value === 'string') return this.#copyText(value);
    if (Array.isArray(value)) return value.map((item) => this.copy(item));
    if (!isFields(value)) return value;
    return fieldsFrom(
      columnsOf(value).map((name) => {
        const field = getField(value, name);
        return [name, field === undefined ? field : this.copy(field)];
      }),
    );
  }

  #copyText(text: string): string {
    if (text.length > LONGEST_SHARED) return detached(text);
    const copy = this.#shared.get(text) ?? detached(text);
    if (this.#shared.size < MOST_SHARED) this.#shared.set(copy, copy);
    return copy;
  }
}
