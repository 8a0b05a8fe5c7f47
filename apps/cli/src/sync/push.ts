import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { WrongCall } from '@millrace/host';
import {
  FLOW_SUFFIX,
  type FlowFile,
  flowPathsIn,
  readFlowFile,
} from '@millrace/server/flows/flow-files';
import type { PushFlags } from '../commands/push-pull.ts';
import { EXIT } from '../exit-codes.ts';
import { printable } from '../terminal.ts';
import { type Draft, type Imported, Remote } from './remote.ts';
import { reportConflicts, reportRefusal } from './report.ts';
import { isSameText, SyncRecord } from './sync-record.ts';

interface Pushed extends FlowFile {
  record: SyncRecord;
}

export function push(paths: readonly string[], flags: PushFlags): Promise<number> {
  return pushFiles(paths, flags).catch(reportRefusal);
}

async function pushFiles(
  paths: readonly string[],
  { server, publish = false, force = false }: PushFlags,
): Promise<number> {
  const remote = new Remote(server);
  const files = await withRecords(await filesAt(paths), remote);
  const drafts = await remote.drafts();
  const conflicts = files.flatMap((file) => conflictOf(file, drafts.get(file.id)) ?? []);
  if (conflicts.length > 0 && !force) {
    return reportConflicts(conflicts, 'Nothing was pushed. Pull first, or use --force.');
  }

  const flows = files.map(({ id, text }) => ({ id, text, revision: drafts.get(id)?.revision }));
  const imported = await remote.import({ flows, publish, force });
  for (const flow of imported) console.log(printable(`${flow.id}: ${outcomeOf(flow)}`));
  for (const { id, text, record } of files) record.agree(id, text);
  for (const record of new Set(files.map((file) => file.record))) await record.save();
  return EXIT.done;
}

async function filesAt(paths: readonly string[]): Promise<FlowFile[]> {
  const found = new Map<string, string>();
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new WrongCall(`There is no file or folder ${path}.`);
    const inside = stats.isDirectory() ? await flowPathsIn(path) : [path];
    if (inside.length === 0) throw new WrongCall(`There is no ${FLOW_SUFFIX} file in ${path}.`);
    for (const file of inside) found.set(resolve(file), file);
  }
  return Promise.all([...found.values()].map(readFlowFile));
}

async function withRecords(files: readonly FlowFile[], { url }: Remote): Promise<Pushed[]> {
  const records = new Map<string, SyncRecord>();
  const pushed: Pushed[] = [];
  for (const file of files) {
    const folder = resolve(dirname(file.path));
    const record = records.get(folder) ?? (await SyncRecord.open(folder, url));
    records.set(folder, record);
    pushed.push({ ...file, record });
  }
  return pushed;
}

function conflictOf({ id, text, record }: Pushed, draft: Draft | undefined): string | undefined {
  if (!draft) return record.knows(id) ? `${id}: it was deleted on the server.` : undefined;
  if (isSameText(draft.text, text) || record.isAgreed(id, draft.text)) return undefined;
  return record.knows(id)
    ? `${id}: it has been edited on the server since the last push or pull.`
    : `${id}: the server has a different flow of this id, which was never pulled here.`;
}

function outcomeOf({ version, isNew, isDraftChanged, isNewVersion }: Imported): string {
  if (isNewVersion) return `published as version ${version}`;
  if (isNew) return 'created as a draft';
  return isDraftChanged ? 'draft saved' : 'unchanged';
}
