import {
  FORMATS,
  FormatError,
  gunzip,
  isGzipName,
  type ReaderOptions,
  type ReadResult,
} from '@millrace/formats';
import { attachmentOf, BYTES_TYPE, DataError, type Fields } from '@millrace/kit';
import { placeIn } from '../file-path.ts';
import { formatFor } from '../format-settings.ts';
import { LocalCopy } from './local-copy.ts';
import { checkUnchanged, type Part, type Reach } from './parts.ts';

export type ColumnOptions = Pick<
  ReaderOptions,
  'types' | 'knownColumns' | 'spell' | 'mayLackColumn' | 'onNote'
>;

/** Reads one file or entry, and says where each record came from. */
export class PartReader {
  #sheet: string | undefined;

  constructor(
    private readonly part: Part,
    private readonly reach: Reach,
  ) {}

  async *results(options: ColumnOptions): AsyncIterable<ReadResult> {
    try {
      if (this.#isWhole) yield await this.#asAttachment();
      else yield* this.#records(options);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      throw new DataError(`${this.placeOf(error.line)}: ${error.message}`);
    }
  }

  placeOf(line: number | undefined): string {
    const { path } = this.part;
    if (this.#isWhole) return path;
    if (this.#sheet === undefined) return placeIn(path, line);
    return `${path}, sheet "${this.#sheet}"${line === undefined ? '' : `, row ${line}`}`;
  }

  fileOf(row: number | undefined): Fields {
    const { path, name, modifiedAt } = this.part;
    return {
      path,
      name,
      ...(row !== undefined && !this.#isWhole && { row }),
      ...(this.#sheet !== undefined && { sheet: this.#sheet }),
      modifiedAt,
    };
  }

  get #isWhole(): boolean {
    return this.reach.settings.as === 'attachment';
  }

  async *#records(options: ColumnOptions): AsyncIterable<ReadResult> {
    const { part, reach } = this;
    const { settings, context } = reach;
    const read = await FORMATS[formatFor(part.path, settings.format)].loadReader();
    const isGzip = settings.gzip ?? isGzipName(part.path);
    const bytes = isGzip ? gunzip(part.bytes()) : part.bytes();
    const copy = new LocalCopy(context);
    try {
      yield* read(bytes, {
        ...settings,
        ...options,
        limits: context.limits,
        localFile: () => copy.of(bytes, isGzip ? undefined : part.localPath),
        onSheet: (name) => {
          this.#sheet = name;
        },
      });
      if (copy.isOriginal) await checkUnchanged(part, reach);
    } finally {
      await copy.remove();
    }
  }

  async #asAttachment(): Promise<ReadResult> {
    const { name, size } = this.part;
    const megabytes = this.reach.context.limits.recordMegabytes;
    const mostBytes = megabytes * 1024 * 1024;
    const chunks: Uint8Array[] = [];
    // A pipe has no size until it has been read.
    let length = 0;
    for await (const chunk of size > mostBytes ? [] : this.part.bytes()) {
      length += chunk.length;
      if (length > mostBytes) break;
      chunks.push(chunk);
    }
    if (Math.max(size, length) > mostBytes) {
      const error = new DataError(
        `The file is larger than ${megabytes} MB. The flow's "limits.recordMegabytes" raises the limit.`,
      );
      return { error, record: { name, size }, line: 1 };
    }
    const { default: mime } = await import('mime-types');
    const attachment = attachmentOf(name, mime.lookup(name) || BYTES_TYPE, Buffer.concat(chunks));
    return { records: [attachment], lines: [1] };
  }
}
