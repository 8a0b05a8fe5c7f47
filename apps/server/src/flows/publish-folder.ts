import { hash } from 'node:crypto';
import { WrongCall } from '@millrace/host';
import { messageOf } from '@millrace/kit';
import { findFlow } from '@millrace/store/server/flows';
import type { Caller } from '../access/caller.ts';
import { ApiError } from '../api/api-error.ts';
import type { Edit } from './edits.ts';
import { examine } from './examine.ts';
import { type FlowFile, flowPathsIn, readFlowFile } from './flow-files.ts';
import type { FlowLibrary, FlowServices } from './library.ts';
import { localDiskNotice } from './local-disk-notice.ts';
import { linesOf } from './mistakes.ts';
import { readText } from './written.ts';

/** Whoever can start the server has its keys anyway. */
export const STARTER: Caller = {
  name: '--flows',
  role: 'admin',
  mayOnFlow: () => true,
  mayOnConnection: () => true,
};

/**
 * Publishes the files that have changed since a start last took them. What was done to the others
 * through the API stands, be it an edit, a deactivation or a deletion.
 */
export async function publishFolder(
  folder: string,
  { store, flows, log }: FlowServices,
  library: FlowLibrary,
): Promise<void> {
  const refusal = (lines: string[]) =>
    new WrongCall([`Cannot publish the flows in ${folder}.`, ...lines].join('\n'));
  const { files, unreadable } = await readFolder(folder);
  const texts = Object.fromEntries(files.map(({ id, text }) => [id, text]));
  const all = flows.textsWith(texts);
  const refuseMistakes = (ids: string[]) => {
    const mistakes = [...unreadable, ...linesOf(ids.map((id) => examine(id, all)))];
    if (mistakes.length > 0) throw refusal(mistakes);
  };

  const edits: Edit[] = [];
  for (const { id, text } of files) {
    const row = await findFlow(store.database, id);
    const fileDigest = digestOf(text);
    if (row?.file_digest !== fileDigest) edits.push({ id, text, fileDigest, basedOn: 'any' });
    else if (row.is_deleted)
      log.warn({ flow: id }, 'The flow stays deleted until its file changes.');
  }
  refuseMistakes(edits.map(({ id }) => id));
  if (edits.length === 0) return;

  const saved = await library.save(edits, STARTER, { publish: true }).catch((error) => {
    throw error instanceof ApiError ? refusal([error.message]) : error;
  });
  for (const { row } of saved.filter(({ isNewVersion }) => isNewVersion)) {
    log.info({ flow: row.id, version: row.version }, 'Published a flow from its file.');
    const notice = await localDiskNotice(row.id, { store, flows });
    if (notice) log.warn({ flow: row.id }, notice);
    if (row.has_changes) log.warn({ flow: row.id }, 'Its draft has other edits, and was kept.');
  }
}

async function readFolder(folder: string): Promise<{ files: FlowFile[]; unreadable: string[] }> {
  const results = await Promise.allSettled((await flowPathsIn(folder)).map(readFlowFile));
  return {
    files: results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])),
    unreadable: results.flatMap((result) =>
      result.status === 'rejected' ? [messageOf(result.reason)] : [],
    ),
  };
}

/** A change of line ends or comments alone is no change. A text that is not JSON is one. */
function digestOf(text: string): string {
  try {
    return hash('sha256', readText(text).meaning);
  } catch {
    return hash('sha256', text);
  }
}
