import type { TypeOptions } from '@millrace/formats';
import { type BadRecord, type Page, type ReadOptions, type Value, z } from '@millrace/kit';
import { BatchReader } from './batch-reader.ts';
import { spelledAlone } from './column-spellings.ts';
import type { ColumnOptions } from './part-reader.ts';
import type { Reach } from './parts.ts';
import { numberedFile, shareSchema } from './shares.ts';

/** What was met on the way to the records. Each travels as the `resume` of an empty page. */
export const findingSchema = z.discriminatedUnion('type', [
  numberedFile.extend({ type: z.literal('file') }),
  z.object({ type: z.literal('part'), part: z.number() }),
  z.object({ type: z.literal('header'), written: z.array(z.string()) }),
  z.object({ type: z.literal('absent'), name: z.string() }),
]);

export type Finding = z.output<typeof findingSchema>;

/** Reads each table of a share as if it were the only one. What depends on others, it only reports. */
export class ShareReader extends BatchReader {
  readonly #findings: Page[] = [];

  constructor(types: TypeOptions['types'], reach: Reach, options: ReadOptions) {
    super({ files: [], fingerprint: '', isGlob: true }, types, reach, options);
  }

  async *pagesOfShare(share: Value): AsyncIterable<Page | BadRecord> {
    for (const { number, file } of shareSchema.parse(share)) {
      this.#report(file.path, { type: 'file', number, file });
      for await (const page of this.pagesOfFile(file, number)) {
        yield* this.#findings.splice(0);
        yield page;
      }
    }
    yield* this.#findings.splice(0);
  }

  override async meetPart(path: string, { part }: { part: number }): Promise<void> {
    this.#report(path, { type: 'part', part });
  }

  override optionsFor(path: string, isOneOfMany: boolean): ColumnOptions {
    const options = super.optionsFor(path, isOneOfMany);
    return {
      ...options,
      spell: (written) => {
        this.#report(path, { type: 'header', written: [...written] });
        return spelledAlone(written, options);
      },
      mayLackColumn: (name) => {
        this.#report(path, { type: 'absent', name });
        return true;
      },
    };
  }

  #report(path: string, finding: Finding): void {
    this.#findings.push({ records: [], placeOf: () => path, item: path, resume: { finding } });
  }
}
