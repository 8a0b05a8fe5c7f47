import type { BlockIdsOf } from '@millrace/flow';
import { csvCellEncoder, type KeptReject, stringifyJson } from '@millrace/kit';

export const EXPORT_FORMATS = ['jsonl', 'csv'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const COLUMNS = ['id', 'flow', 'block', 'status', 'createdAt', 'place', 'cause', 'record'] as const;

/** With each one's block as its flow now names it. */
export async function* withPresentIds(
  pages: AsyncIterable<KeptReject[]>,
  idsOf: BlockIdsOf,
): AsyncIterable<KeptReject[]> {
  for await (const page of pages) {
    const shown: KeptReject[] = [];
    for (const reject of page) shown.push((await idsOf(reject.flow)).showing(reject));
    yield shown;
  }
}

/** The lines of an export, a few at a time, without the line end that follows them. */
export async function* exportedLines(
  pages: AsyncIterable<KeptReject[]>,
  format: ExportFormat,
): AsyncIterable<string> {
  const cell = csvCellEncoder();
  const lineOf = (reject: KeptReject) =>
    format === 'csv'
      ? COLUMNS.map((name) => cell(reject[name])).join()
      : stringifyJson(Object.fromEntries(COLUMNS.map((name) => [name, reject[name]])));

  if (format === 'csv') yield COLUMNS.join();
  for await (const page of pages) yield page.map(lineOf).join('\n');
}
