import { excerpt, type Fields, getField, isBlank, textOf, type Value } from '@millrace/kit';
import { WrongCall } from '../wrong-call.ts';

const MOST_TOLD = 10;

/** Gathers what is wrong with a table's rows, so that one refusal names several lines. */
export class RowChecks {
  readonly #lineOfKey = new Map<string | number, number>();
  readonly #faults: string[] = [];

  constructor(private readonly key: readonly string[]) {}

  /** Keys compare by their text, as they do in a lookup. */
  checkKey(row: Fields, line: number): void {
    const blank = this.key.find((column) => isBlank(getField(row, column)));
    if (blank !== undefined) {
      this.addFault(line, `The key column "${blank}" is blank.`);
      return;
    }
    const cells = this.key.map((column) => getField(row, column));
    const key = compactKey(cells);
    const first = this.#lineOfKey.get(key);
    if (first === undefined) this.#lineOfKey.set(key, line);
    else {
      const shown = cells.map((cell) => excerpt(textOf(cell), 60)).join(', ');
      this.addFault(line, `The key ${shown} is also on line ${first}.`);
    }
  }

  addFault(line: number, message: string): void {
    if (this.#faults.length === MOST_TOLD) {
      throw new WrongCall([...this.#faults, `There are more, from line ${line} on.`].join('\n'));
    }
    this.#faults.push(`Line ${line}: ${message}`);
  }

  refuseFaults(): void {
    if (this.#faults.length > 0) throw new WrongCall(this.#faults.join('\n'));
  }
}

/** A number takes no memory of its own. A cell's text would keep its piece of the file alive. */
function compactKey(cells: readonly (Value | undefined)[]): string | number {
  const [first] = cells;
  return cells.length === 1 && typeof first === 'number'
    ? first
    : JSON.stringify(cells.map(textOf));
}
