export const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** Finds LF, CRLF and CR in one text. Asked from left to right, it searches each stretch once. */
export class LineEnds {
  readonly #text: string;
  #feed = -1;
  #return = -1;

  constructor(text: string) {
    this.#text = text;
  }

  /** Where the line that holds `from` ends: the text's length if it does not. */
  next(from: number): number {
    if (this.#feed < from) this.#feed = indexOrEnd(this.#text, '\n', from);
    if (this.#return < from) this.#return = indexOrEnd(this.#text, '\r', from);
    return Math.min(this.#feed, this.#return);
  }

  /** Where the line after the one that ends at `end` starts. */
  after(end: number): number {
    const text = this.#text;
    if (end === text.length) return end;
    const isPair =
      text.charCodeAt(end) === CARRIAGE_RETURN && text.charCodeAt(end + 1) === LINE_FEED;
    return isPair ? end + 2 : end + 1;
  }

  count(from: number, to: number): number {
    let count = 0;
    for (let end = this.next(from); end < to; end = this.next(this.after(end))) count++;
    return count;
  }
}

export function indexOrEnd(text: string, search: string, from: number): number {
  const index = text.indexOf(search, from);
  return index === -1 ? text.length : index;
}
