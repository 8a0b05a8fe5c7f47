import { type Bytes, FormatError, type ReaderOptions, type ReadResult } from '../reader.ts';
import { decode } from './decode.ts';
import { LineEnds } from './line-ends.ts';
import { Results } from './results.ts';

export interface TextParser {
  /** The line on which the text that is not yet used starts. */
  line: number;
  /** A likely cause of a record that goes on and on. */
  readonly overlongHint?: string;
  /**
   * Reads the whole records at the start of `text`, and says how many characters it used. The
   * rest comes again with more behind it. A CRLF is never split between two calls.
   */
  parse(text: string, isLast: boolean, results: Results): number;
}

type Options = Pick<ReaderOptions, 'limits' | 'encoding' | 'skipLines'>;

export async function* parseText(
  bytes: Bytes,
  parser: TextParser,
  options: Options,
): AsyncIterable<ReadResult> {
  for await (const results of feedParser(bytes, parser, options)) yield* results;
}

/**
 * Feeds a parser the text of a file, and holds it to the limit on a record's size. It stops after
 * each piece, with what the parser found there.
 */
export async function* feedParser(
  bytes: Bytes,
  parser: TextParser,
  { limits, encoding, skipLines = 0 }: Options,
): AsyncIterable<ReadResult[]> {
  const maxBytes = limits.recordMegabytes * 1024 * 1024;
  const results = new Results();
  let pending = '';
  let pendingBytes = 0;
  let bytesWorthParsing = 0;

  function* parsePending(isLast: boolean): Iterable<ReadResult[]> {
    const text = !isLast && pending.endsWith('\r') ? pending.slice(0, -1) : pending;
    let used = parser.line <= skipLines ? skip(text, isLast, parser, skipLines) : 0;
    try {
      if (parser.line > skipLines || isLast) {
        used += parser.parse(text.slice(used), isLast, results);
      }
    } finally {
      // The records before a fault still come out, so the result does not depend on read sizes.
      yield results.take(used);
    }
    pending = pending.slice(used);
  }

  for await (const piece of decode(bytes, encoding)) {
    pending += piece.text;
    pendingBytes += piece.bytes;
    if (pendingBytes < bytesWorthParsing && pendingBytes <= maxBytes) continue;
    yield* parsePending(false);
    pendingBytes = Buffer.byteLength(pending);
    if (pendingBytes > maxBytes) throw tooLarge(limits.recordMegabytes, parser);
    // A long record is tried again only when it has doubled, which keeps the time linear.
    bytesWorthParsing = 2 * pendingBytes;
  }
  yield* parsePending(true);
}

function skip(text: string, isLast: boolean, parser: TextParser, lines: number): number {
  const lineEnds = new LineEnds(text);
  let at = 0;
  for (; parser.line <= lines && at < text.length; parser.line++) {
    const end = lineEnds.next(at);
    if (end === text.length && !isLast) break;
    at = lineEnds.after(end);
  }
  return at;
}

function tooLarge(megabytes: number, { line, overlongHint }: TextParser): FormatError {
  const hint = overlongHint ? ` ${overlongHint}` : '';
  return new FormatError(
    `The record is larger than ${megabytes} MB. The flow's "limits.recordMegabytes" raises the limit.${hint}`,
    line,
  );
}
