import type { FlowFile } from '@millrace/server/flows/flow-files';
import type { PushFlags } from '../commands/push-pull.ts';
import { EXIT } from '../exit-codes.ts';
import { printable } from '../terminal.ts';
import { CatalogPush } from './push-catalog.ts';
import { foldersOf } from './push-paths.ts';
import { type Draft, type Imported, Remote } from './remote.ts';
import { reportConflicts, reportRefusal } from './report.ts';
import { isSameText, type SyncRecord } from './sync-record.ts';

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
  const folders = await foldersOf(paths, remote.url);
  const files: Pushed[] = folders.flatMap(({ flows, record }) =>
    flows.map((file) => ({ ...file, record })),
  );
  const drafts = await remote.drafts();
  const catalog = await CatalogPush.read(folders, remote);
  const conflicts = [
    ...files.flatMap((file) => conflictOf(file, drafts.get(file.id)) ?? []),
    ...(publish ? catalog.conflicts() : []),
  ];
  if (conflicts.length > 0 && !force) {
    return reportConflicts(conflicts, 'Nothing was pushed. Pull first, or use --force.');
  }

  const say = (line: string) => console.log(printable(line));
  let imported: Imported[] = [];
  try {
    for await (const line of catalog.sendAdditions()) say(line);
    const flows = files.map(({ id, text }) => ({ id, text, revision: drafts.get(id)?.revision }));
    if (flows.length > 0) imported = await remote.import({ flows, publish, force });
    for (const flow of imported) {
      say(`${flow.id}: ${outcomeOf(flow)}`);
      if (flow.notice) say(`${flow.id}: ${flow.notice}`);
    }
    for (const { id, text, record } of files) record.agree(id, text);
    for await (const line of catalog.sendReplacements(publish)) say(line);
    return EXIT.done;
  } catch (error) {
    return reportRefusal(error, catalog.hasChangedServer || imported.length > 0);
  } finally {
    for (const { record } of folders) await record.save();
  }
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
