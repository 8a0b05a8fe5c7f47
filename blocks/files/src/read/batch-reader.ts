import { formatOfName, type ReadResult, type TypeOptions } from '@millrace/formats';
import {
  type BadRecord,
  DataError,
  type FileInfo,
  type Page,
  type ReadOptions,
  type Value,
  z,
} from '@millrace/kit';
import { filesHaveChanged } from '../source-files.ts';
import { hasFieldAt } from './declared-types.ts';
import { type ColumnOptions, PartReader } from './part-reader.ts';
import { isArchive, type Part, partsOf, type Reach } from './parts.ts';

const FORMATS_WITH_HEADER = ['csv', 'tsv', 'xlsx'];

/** It counts records rather than bytes, and so serves every format, compressed or not. */
export const resumePoint = z.object({
  fingerprint: z.string(),
  file: z.number(),
  part: z.number().default(0),
  passed: z.number(),
  columns: z.array(z.string()).default([]),
});

export type Position = Pick<z.output<typeof resumePoint>, 'file' | 'part' | 'passed'>;

/** The files that one path stands for. */
export interface Batch {
  files: readonly FileInfo[];
  fingerprint: string;
  isGlob: boolean;
}

/** Reads the files of one path in turn, and gives their columns one spelling. */
export class BatchReader {
  readonly #start: Position = { file: 0, part: 0, passed: 0 };
  #columns = new Set<string>();
  /** Columns of `types` that some file lacks. */
  readonly #absent = new Set<string>();
  readonly #wasDelivered: ReadOptions['wasDelivered'];
  #knowsFirstHeader: boolean;

  constructor(
    private readonly batch: Batch,
    private readonly types: TypeOptions['types'],
    private readonly reach: Reach,
    { resumeFrom, wasDelivered }: ReadOptions,
  ) {
    this.#wasDelivered = this.#isByVersion ? wasDelivered : undefined;
    if (resumeFrom !== undefined) {
      const { fingerprint, columns, ...start } = resumePoint.parse(resumeFrom);
      if (fingerprint !== batch.fingerprint) throw filesHaveChanged();
      this.#start = start;
      this.#columns = new Set(columns);
    }
    this.#knowsFirstHeader = !this.#isByVersion || this.#columns.size > 0;
  }

  async *pages(): AsyncIterable<Page | BadRecord> {
    for await (const { file, number } of this.unreadFiles()) yield* this.pagesOfFile(file, number);
    this.warnOfUnusedTypes();
  }

  async *unreadFiles(): AsyncIterable<{ file: FileInfo; number: number }> {
    for (const [number, file] of [...this.batch.files.entries()].slice(this.#start.file)) {
      if (!(await this.#wasDelivered?.(file.path, file.version))) yield { file, number };
    }
  }

  async *pagesOfFile(
    file: FileInfo,
    number: number,
    start = number === this.#start.file ? this.#start : { part: 0, passed: 0 },
  ): AsyncIterable<Page | BadRecord> {
    yield* this.#pagesOfEntries(file, number, start);
    if (this.#isByVersion) yield this.#lastPage(file, { file: number + 1, part: 0, passed: 0 });
  }

  /** It starts inside a file. */
  get isResuming(): boolean {
    return this.#start.part > 0 || this.#start.passed > 0;
  }

  /** Call it before the columns of each file or entry are spelled. */
  async meetPart(upcomingPath: string, { file, part }: Omit<Position, 'passed'>) {
    const isFirst = file === 0 && part === 0;
    if (!this.#knowsFirstHeader && !isFirst) await this.#learnHeader(upcomingPath);
    this.#knowsFirstHeader = true;
  }

  get #isByVersion(): boolean {
    return this.reach.settings.incremental === true;
  }

  async *#pagesOfEntries(file: FileInfo, number: number, start: Omit<Position, 'file'>) {
    const isPacked = isArchive(file.path, this.reach.settings);
    let count = 0;
    for await (const part of partsOf(file, this.reach)) {
      const position = { file: number, part: count++, passed: 0 };
      if (position.part < start.part) continue;
      if (isPacked && (await this.#wasDelivered?.(part.path, part.version))) continue;
      if (position.part === start.part) position.passed = start.passed;
      await this.meetPart(part.path, position);

      yield* this.#pagesOfPart(part, position, isPacked || this.batch.isGlob);
      if (isPacked && this.#isByVersion) {
        yield this.#lastPage(part, { file: number, part: count, passed: 0 });
      }
    }
  }

  async *#pagesOfPart(part: Part, start: Position, isOneOfMany: boolean) {
    const reader = new PartReader(part, this.reach);
    let passed = 0;
    for await (const result of reader.results(this.optionsFor(part.path, isOneOfMany))) {
      this.reach.signal.throwIfAborted();
      this.lookForTypedFields('records' in result ? result.records : [result.record]);
      const skipped = Math.max(0, start.passed - passed);
      passed += 'records' in result ? result.records.length : 1;
      if (passed <= start.passed) continue;
      const resume = this.resumeAt({ ...start, passed });
      yield { ...pageOf(result, skipped, reader, resume), item: part.path };
    }
  }

  optionsFor(path: string, isOneOfMany: boolean): ColumnOptions {
    const { settings, context } = this.reach;
    const onNote = (message: string) => context.note(`${path}: ${message}`);
    return {
      types: this.types,
      knownColumns: this.#columns,
      onNote,
      mayLackColumn: (name) => {
        // A table may well have columns that no file fills.
        if (!settings.types?.has(name)) return true;
        this.#absent.add(name);
        if (isOneOfMany) onNote(`It has no column "${name}".`);
        return isOneOfMany;
      },
    };
  }

  /** The first file spells the columns, also in a run that has no need of its records. */
  async #learnHeader(upcomingPath: string): Promise<void> {
    const [first] = this.batch.files;
    const format = this.reach.settings.format ?? formatOfName(upcomingPath) ?? '';
    if (!first || !FORMATS_WITH_HEADER.includes(format)) return;
    const options = { types: this.types, knownColumns: this.#columns, mayLackColumn: () => true };
    try {
      for await (const part of partsOf(first, this.reach)) {
        for await (const _ of new PartReader(part, this.reach).results(options)) return;
        return;
      }
    } catch (error) {
      // Its faults were the business of the run that delivered it.
      if (!(error instanceof DataError)) throw error;
    }
  }

  /** A format with no header shows its columns only in its records. */
  lookForTypedFields(records: readonly Value[]): void {
    for (const name of this.reach.settings.types?.keys() ?? []) {
      if (this.#columns.has(name) || records.length === 0) continue;
      const isThere = records.some((record) => hasFieldAt(record, name));
      (isThere ? this.#columns : this.#absent).add(name);
    }
  }

  warnOfUnusedTypes(): void {
    const { context } = this.reach;
    for (const name of this.#absent) {
      if (this.#columns.has(name)) continue;
      const lack = `"types" names the column "${name}", which none of the`;
      // The files that earlier runs read may have had it.
      if (this.#isByVersion) context.note(`${lack} new files has.`);
      else context.warn(`${lack} files has.`);
    }
  }

  /** It has no records, since only the reader's end shows which of those were the last. */
  #lastPage({ path, version }: FileInfo, next: Position): Page {
    const resume = this.resumeAt(next);
    return { records: [], placeOf: () => path, resume, item: path, completes: version };
  }

  resumeAt(position: Position): Value {
    return { fingerprint: this.batch.fingerprint, ...position, columns: [...this.#columns] };
  }
}

function pageOf(
  result: ReadResult,
  skipped: number,
  reader: PartReader,
  resume: Value,
): Page | BadRecord {
  if ('error' in result) {
    const { error, record, line } = result;
    return { error, record, place: reader.placeOf(line), file: reader.fileOf(line) };
  }
  const { records, lines, textLength } = result;
  return {
    records: skipped === 0 ? records : records.slice(skipped),
    placeOf: (offset) => reader.placeOf(lines[skipped + offset]),
    fileOf: (offset) => reader.fileOf(lines[skipped + offset]),
    textLength,
    resume,
  };
}
