import { FormatError } from '../reader.ts';
import { indexOrEnd, LineEnds } from '../text/line-ends.ts';

const QUOTE = 34;
const SPACE = 32;

export interface Dialect {
  delimiter: string;
  /** A space follows each delimiter, as in `id, name`, and is no part of the cell. */
  isSpaced: boolean;
}

/** Cuts one piece of text into rows of cells. */
export class RowScanner {
  /** The current row. The next call of `next` writes over it. */
  readonly cells: string[] = [];
  /** The line on which the current row starts. */
  rowLine = 0;
  /** Where the current row starts, and where its line end does. */
  rowStart = 0;
  rowEnd = 0;
  /** The line on which the last blank row starts. */
  blankLine: number | undefined;
  /** Where the next row starts. */
  used = 0;
  line: number;
  /** How many of the current row's delimiters had a space after them, in a spaced dialect. */
  skippedSpaces = 0;

  readonly #text: string;
  readonly #isLast: boolean;
  readonly #dialect: Dialect;
  readonly #lineEnds: LineEnds;
  /** For each cell, where the row that last had it in quotes starts. It needs no clearing. */
  readonly #quotedInRow: number[] = [];
  #nextDelimiter = -1;
  #linesInRow = 0;

  constructor(text: string, isLast: boolean, dialect: Dialect, line: number) {
    this.#text = text;
    this.#isLast = isLast;
    this.#dialect = dialect;
    this.#lineEnds = new LineEnds(text);
    this.line = line;
  }

  /** Moves to the next row that is not blank. False when the text holds no further whole row. */
  next(): boolean {
    while (this.used < this.#text.length && this.#scanRow()) {
      if (!this.#isBlank()) return true;
      this.blankLine = this.rowLine;
    }
    return false;
  }

  wasQuoted(position: number): boolean {
    return this.#quotedInRow[position] === this.rowStart;
  }

  #isBlank(): boolean {
    const { cells } = this;
    for (let position = 0; position < cells.length; position++) {
      if (cells[position]?.trim() !== '' || this.wasQuoted(position)) return false;
    }
    return true;
  }

  #scanRow(): boolean {
    const text = this.#text;
    const { cells } = this;
    const { isSpaced } = this.#dialect;
    let at = this.used;
    let lineEnd = this.#lineEnds.next(at);
    let count = 0;
    this.rowStart = at;
    this.#linesInRow = 0;
    this.skippedSpaces = 0;

    for (;;) {
      let end: number;
      if (at < lineEnd && text.charCodeAt(at) === QUOTE) {
        end = this.#scanQuoted(at, count);
        if (end === -1) return false;
        lineEnd = this.#lineEnds.next(end);
      } else {
        end = this.#cellEnd(at, lineEnd);
        cells[count] = text.slice(at, end);
      }
      count++;
      if (end === lineEnd) break;
      at = end + 1;
      if (isSpaced && text.charCodeAt(at) === SPACE) {
        at++;
        this.skippedSpaces++;
      }
    }

    if (lineEnd === text.length && !this.#isLast) return false;
    if (cells.length !== count) cells.length = count;
    this.rowEnd = lineEnd;
    this.rowLine = this.line;
    this.line += this.#linesInRow + 1;
    this.used = this.#lineEnds.after(lineEnd);
    return true;
  }

  #cellEnd(from: number, lineEnd: number): number {
    if (this.#nextDelimiter < from) {
      this.#nextDelimiter = indexOrEnd(this.#text, this.#dialect.delimiter, from);
    }
    return Math.min(this.#nextDelimiter, lineEnd);
  }

  /** Stores the cell that opens with a quote, and gives its end: -1 if more text is needed. */
  #scanQuoted(open: number, position: number): number {
    const text = this.#text;
    let hasDoubledQuotes = false;
    let close = text.indexOf('"', open + 1);
    while (close !== -1 && close + 1 < text.length && text.charCodeAt(close + 1) === QUOTE) {
      hasDoubledQuotes = true;
      close = text.indexOf('"', close + 2);
    }
    if (close === -1) {
      if (this.#isLast) throw this.#neverCloses();
      return -1;
    }

    const inside = text.slice(open + 1, close);
    const lineBreaks = this.#lineEnds.count(open, close);
    const end = this.#cellEnd(close + 1, this.#lineEnds.next(close));
    if (end === close + 1 || text.slice(close + 1, end).trim() === '') {
      // `replaceAll` would give a tree of the pieces, which costs more to hold and to read.
      this.cells[position] = hasDoubledQuotes ? inside.split('""').join('"') : inside;
      this.#quotedInRow[position] = this.rowStart;
      this.#linesInRow += lineBreaks;
    } else if (lineBreaks > 0 || inside.includes(this.#dialect.delimiter)) {
      // What looked like its closing quote opens a later cell.
      throw this.#neverCloses();
    } else {
      // `"Big" Al` was typed that way, and is kept that way.
      this.cells[position] = text.slice(open, end);
    }
    return end;
  }

  #neverCloses(): FormatError {
    return new FormatError(
      'A cell opens with a quote that never closes. Inside a quoted cell, a quote is written twice ("").',
      this.line + this.#linesInRow,
    );
  }
}
