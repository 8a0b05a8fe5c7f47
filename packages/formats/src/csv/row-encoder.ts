import { type CsvCellOptions, csvCellEncoder, isBlank, type Value } from '@millrace/values';
import { asciiTable, type ByteOutput } from '../byte-output.ts';
import { USUAL_DELIMITERS } from './dialect.ts';

const PUNCTUATION = asciiTable((character) => /\W/.test(character));

const SPACE = 32;

export interface RowStyle extends CsvCellOptions {
  /** A space follows each delimiter. */
  isSpaced?: boolean;
}

/** Writes rows so that the reader, left to its defaults, gives back the same cells. */
export class RowEncoder {
  readonly #delimiter: string;
  readonly #isSpaced: boolean;
  readonly #encode: (value: Value | undefined) => string;
  /** What rules out copying a cell as it is. A table cannot hold a delimiter beyond ASCII. */
  readonly #special: Uint8Array | undefined;
  readonly #numbersAreBare: boolean;

  constructor(options: RowStyle) {
    const { delimiter = ',' } = options;
    this.#delimiter = delimiter;
    this.#isSpaced = options.isSpaced ?? false;
    this.#encode = csvCellEncoder(options);
    this.#numbersAreBare = !/[\w.+-]/.test(delimiter);
    if (delimiter.charCodeAt(0) < 0x80) {
      this.#special = asciiTable((character) => `"\r\n${delimiter}`.includes(character));
    }
  }

  /** Without a line end, as is `header`. */
  writeRow(output: ByteOutput, values: readonly (Value | undefined)[]): void {
    // Without quotes, a row of empty cells would pass for a blank line.
    if (values.every(isBlank)) output.text(quoted(this.#encode(values[0])));
    else this.#writeCell(output, values[0]);
    const delimiterCode = this.#delimiter.charCodeAt(0);
    for (let position = 1; position < values.length; position++) {
      if (this.#special) output.byte(delimiterCode);
      else output.text(this.#delimiter);
      if (this.#isSpaced) output.byte(SPACE);
      this.#writeCell(output, values[position]);
    }
  }

  header(names: readonly string[]): string {
    if (names.length === 0) return '""';
    const cells = names.map((name) => {
      const cell = this.#encode(name);
      const couldMislead =
        /^$|^\s|\s$/.test(cell) || USUAL_DELIMITERS.some((usual) => cell.includes(usual));
      return couldMislead ? quoted(cell) : cell;
    });
    return cells.join(this.#isSpaced ? `${this.#delimiter} ` : this.#delimiter);
  }

  #writeCell(output: ByteOutput, value: Value | undefined): void {
    if (value === undefined || value === null || value === '') return;
    if (typeof value === 'string' && this.#special && !mayBeFormula(value)) {
      if (output.plainText(value, this.#special)) return;
    }
    if (typeof value === 'number' && this.#numbersAreBare) output.number(value);
    else output.text(this.#encode(value));
  }
}

function mayBeFormula(text: string): boolean {
  const first = String.prototype.charCodeAt.call(text, 0);
  return first < 0x80 && PUNCTUATION[first] === 1;
}

function quoted(cell: string): string {
  return cell.startsWith('"') ? cell : `"${cell}"`;
}
