import { type BadRecord, isFields, type Page, type ReadParts } from '@millrace/kit';
import { type BatchReader, resumePoint } from './batch-reader.ts';
import { type Renames, renamed, renamesFor } from './column-spellings.ts';
import { type Finding, findingSchema } from './share-reader.ts';
import { type NumberedFile, sharesOf } from './shares.ts';

type Pages = AsyncIterable<Page | BadRecord>;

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
  /** Absent while the share gives the rest of a file that has been read here instead. */
  let current: NumberedFile | undefined;
  let part = 0;
  let renames: Renames | undefined;

  for await (const page of pages) {
    const finding = findingIn(page);
    if (finding?.type === 'file') current = finding;
    if (!current) continue;
    const path = page.item ?? '';

    switch (finding?.type) {
      case 'part':
        [part, renames] = [finding.part, undefined];
        await reader.meetPart(path, { file: current.number, part });
        break;
      case 'header':
        renames = renamesFor(finding.written, reader.optionsFor(path, true));
        if (renames) break;
        yield* reader.pagesOfFile(current.file, current.number, { part, passed: 0 });
        current = undefined;
        break;
      case 'absent':
        reader.optionsFor(path, true).mayLackColumn?.(finding.name);
        break;
      case undefined:
        yield asIfReadBy(reader, page, renames);
    }
  }
}

function findingIn(page: Page | BadRecord): Finding | undefined {
  if ('error' in page || !isFields(page.resume) || !('finding' in page.resume)) return undefined;
  return findingSchema.parse(page.resume.finding);
}

function asIfReadBy(reader: BatchReader, page: Page | BadRecord, renames: Renames | undefined) {
  reader.lookForTypedFields('error' in page ? [page.record] : page.records);
  if ('error' in page) return { ...page, record: renamed(page.record, renames) };
  const { file, part, passed } = resumePoint.parse(page.resume);
  const records = page.records.map((record) => renamed(record, renames));
  return { ...page, records, resume: reader.resumeAt({ file, part, passed }) };
}
