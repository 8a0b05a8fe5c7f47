import { DataError, type Value } from '@millrace/values';
import type { ReadResult, RecordBatch } from '../reader.ts';

/** Gathers what a parser finds into batches, with each bad record in its place between them. */
export class Results {
  #results: ReadResult[] = [];
  #batch: RecordBatch | undefined;

  add(record: Value, line: number): void {
    if (!this.#batch) {
      this.#batch = { records: [], lines: [] };
      this.#results.push(this.#batch);
    }
    this.#batch.records.push(record);
    this.#batch.lines.push(line);
  }

  /** Only a `DataError` is the record's fault; anything else is thrown on. */
  reject(error: unknown, record: Value, line: number): void {
    if (!(error instanceof DataError)) throw error;
    this.#results.push({ error, record, line });
    this.#batch = undefined;
  }

  /** `textLength` is of all that was parsed since the last time. */
  take(textLength = 0): ReadResult[] {
    if (this.#batch) this.#batch.textLength = textLength;
    const results = this.#results;
    this.#results = [];
    this.#batch = undefined;
    return results;
  }
}
