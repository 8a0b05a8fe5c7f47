import type { TypeOptions } from '@millrace/formats';
import {
  type BadRecord,
  isFields,
  type Page,
  type ReadOptions,
  type ReadParts,
  type Value,
} from '@millrace/kit';
import { BatchReader, resumePoint } from './batch-reader.ts';
import { ColumnSpellings } from './column-spellings.ts';
import type { Reach } from './parts.ts';
import {
  findingsSchema,
  type NumberedFile,
  shareSchema,
  sharesOf,
  withFindings,
} from './shares.ts';

type Pages = AsyncIterable<Page | BadRecord>;

/** Reads each file of a share as if it were the only one. */
export async function* readShare(
  share: Value,
  types: TypeOptions['types'],
  reach: Reach,
  options: ReadOptions,
): Pages {
  for (const { number, file } of shareSchema.parse(share)) {
    const batch = { files: [file], fingerprint: '', isGlob: true };
    const reader = new BatchReader(batch, types, reach, options);
    const findings = () => ({ number, columns: [...reader.columns], absent: [...reader.absent] });
    yield* withFindings(reader.pagesOfFile(file, 0), file.path, findings);
  }
}

/** Has the files read in shares, and makes their pages what `reader` alone would have given. */
export async function* readInShares(
  reader: BatchReader,
  mostParts: number,
  readParts: ReadParts,
): Pages {
  const unread: NumberedFile[] = [];
  for await (const numbered of reader.unreadFiles()) unread.push(numbered);
  // A file that was left half read, or a lone one, gains nothing from a worker.
  const inPlace = unread.splice(0, reader.isResuming || unread.length === 1 ? 1 : 0);
  for (const { file, number } of inPlace) yield* reader.pagesOfFile(file, number);

  const shares = sharesOf(unread, mostParts).map((share) =>
    share.map(({ number, file: { path, size, modifiedAt, version } }) => ({
      number,
      file: { path, size, modifiedAt, version },
    })),
  );
  for await (const pages of readParts(shares)) yield* joined(pages, reader);
  reader.warnOfUnusedTypes();
}

async function* joined(pages: Pages, reader: BatchReader): Pages {
  const typed = [...(reader.types?.keys() ?? [])];
  let spellings = new ColumnSpellings(typed, reader.columns);
  let fileNumber = -1;

  for await (const page of pages) {
    if ('error' in page) {
      yield { ...page, record: spellings.apply(page.record) };
    } else if (isFields(page.resume) && 'findings' in page.resume) {
      const { number, columns, absent } = findingsSchema.parse(page.resume.findings);
      const path = page.item ?? '';
      if (number !== fileNumber) spellings = new ColumnSpellings(typed, reader.columns);
      fileNumber = number;
      await reader.meetFirstHeader(path, number === 0);
      spellings.learn(columns, (message) => reader.note(path, message));
      for (const name of absent) reader.absent.add(name);
    } else {
      const { file, part, passed } = resumePoint.parse(page.resume);
      const resume = reader.resumeAt({ file: fileNumber + file, part, passed });
      yield { ...page, records: page.records.map((record) => spellings.apply(record)), resume };
    }
  }
}
