import { DataError, getField, isFields, parseJson, setField, type Value } from '@millrace/values';
import type { ReaderOptions } from '../reader.ts';
import type { Results } from '../text/results.ts';
import { type Converter, loadConverters } from '../types/converters.ts';

/** Takes the JSON text of one record. */
export type RecordHandler = (text: string, line: number, results: Results) => void;

export async function loadRecordHandler(options: ReaderOptions, hint = ''): Promise<RecordHandler> {
  const { nesting } = options.limits;
  const converters = [...(await loadConverters(options))];

  return (text, line, results) => {
    let record: Value;
    try {
      record = parseJson(text, nesting);
    } catch (error) {
      const isSyntax = error instanceof SyntaxError;
      const cause = isSyntax
        ? new DataError(`The record is not valid JSON: ${error.message}.${hint}`)
        : error;
      results.reject(cause, text, line);
      return;
    }
    try {
      for (const [path, convert] of converters) convertField(record, path, convert);
      results.add(record, line);
    } catch (error) {
      // Parsed again, since some of its fields may be converted by now.
      results.reject(error, parseJson(text, nesting), line);
    }
  };
}

/** An exact key wins; otherwise dots step into objects, and into each item of a list. */
function convertField(record: Value | undefined, path: string, convert: Converter): void {
  if (Array.isArray(record)) for (const item of record) convertField(item, path, convert);
  if (!isFields(record)) return;
  const value = getField(record, path);
  const dot = path.indexOf('.');
  if (value !== undefined) setField(record, path, convert(value));
  else if (dot !== -1) {
    convertField(getField(record, path.slice(0, dot)), path.slice(dot + 1), convert);
  }
}
