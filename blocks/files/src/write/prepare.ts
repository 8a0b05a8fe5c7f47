import { isGzipName } from '@millrace/formats';
import {
  type BlockContext,
  FatalError,
  type Fields,
  type Prepared,
  sparesEarlierRows,
} from '@millrace/kit';
import { contentTypeOf } from '../format-settings.ts';
import { forEachFile, type StagedFiles, stageFiles } from '../staging.ts';
import { type AssembledFile, assembleFiles } from './assemble.ts';
import { ColumnDrift } from './column-drift.ts';
import type { FinishedDraft } from './draft.ts';
import { FileBuilder } from './file-builder.ts';
import type { Intake } from './intake.ts';
import type { Ledger } from './ledger.ts';
import { type Place, withPart, withTime } from './place.ts';
import { DEFAULT_PATTERN, extendsFiles, rotates, type WriteSettings } from './settings.ts';
import { Workbench } from './workbench.ts';

export interface Output {
  settings: WriteSettings;
  context: BlockContext;
  place: Place;
  intake: Intake;
  ledger: Ledger;
}

interface NamedFile extends AssembledFile {
  name: string;
  contentType: string;
}

/** Builds and stages a run's files, and says which earlier ones go when they are published. */
export async function prepareOutput(output: Output): Promise<Prepared> {
  const { settings, context, place, intake, ledger } = output;
  const { connection, mode = 'replace' } = settings;
  const spares =
    mode === 'merge' && (await sparesEarlierRows(context, () => ledger.hasEarlierOutput()));
  const isFull = context.sync.isFull && !spares;
  const isUnwantedEmpty = intake.isEmpty && isFull && !settings.allowEmpty;
  if (isUnwantedEmpty && (await ledger.hasEarlierOutput())) {
    throw new FatalError(
      `The full run has no records, and would empty ${place.pathOf(place.name)}. Set "allowEmpty" if that is right.`,
    );
  }
  if (!isFull) await ledger.checkEarlierOutput();
  const startsOver = mode === 'replace' || isFull;
  const files =
    (intake.isEmpty && !startsOver) || isUnwantedEmpty ? [] : await buildFiles(output, isFull);
  const removals = await ledger.enter(
    files.map(({ name, partition, part, size }) => ({
      name,
      partition,
      size,
      ...(part && { part }),
    })),
    isFull,
  );
  if (removals.length > 0) context.count('removed', removals.length);

  const requests = files.map(({ name, file, contentType, madeFrom }) => ({
    path: place.pathOf(name),
    file,
    contentType,
    ...((!startsOver || mode === 'per-run') && { replaces: madeFrom ?? null }),
  }));
  const staged: StagedFiles = {
    connection: connection ?? null,
    files: (await stageFiles(connection, place.storage, requests, context)).staged,
    removals,
  };
  const paths = requests.map(({ path }) => path);
  return { staged, summary: summaryOf(paths, output), state: ledger.toCommit() };
}

async function buildFiles(output: Output, isFull: boolean): Promise<NamedFile[]> {
  const { settings, context, place, intake, ledger } = output;
  const { mode = 'replace' } = settings;
  const draft = await intake.draft.end();
  checkKeyIsWritten(intake, draft);

  const knownColumns = mode === 'replace' ? undefined : ledger.state.columns;
  const drift = new ColumnDrift(draft, knownColumns, settings.newColumns);
  const isGzip = settings.gzip ?? isGzipName(place.name);
  const bench = await Workbench.clearedIn(await context.scratchFolder(), context.signal);
  const { storage } = place;
  const { limits } = context;
  const builder = new FileBuilder({
    settings,
    draft,
    drift,
    knownColumns,
    isGzip,
    storage,
    limits,
    bench,
  });
  const isExtending = extendsFiles(settings) && !isFull;
  const files = await assembleFiles({ ...output, builder, bench, isExtending });

  drift.report(context);
  const columns = drift.columnsToKeep(!isExtending || !place.isPartitioned);
  if (columns.length > 0) ledger.state.columns = columns;

  const nameOf = mode === 'per-run' ? await timedNames(files, output) : plainName;
  const contentType = contentTypeOf(place.name, draft.format, isGzip);
  return files.map((file) => ({ ...file, name: nameOf(file), contentType }));
}

/** Without its key, a row could never be found again. */
function checkKeyIsWritten(
  { merge, draft }: Intake,
  { format, options, columns }: FinishedDraft,
): void {
  if (!merge || draft.rowCount === 0) return;
  const isTable = format === 'csv' || format === 'tsv' || format === 'xlsx';
  const written = isTable ? columns.names : options.columns;
  const holds = (column: string, path: string) =>
    column === path || (!isTable && path.startsWith(`${column}.`));
  const lacking = merge.key.paths.find(
    (path) => written && !written.some((column) => holds(column, path)),
  );
  if (lacking === undefined) return;
  throw new FatalError(`The key "${lacking}" is not among the columns that are written.`);
}

function plainName({ partition, part }: AssembledFile): string {
  return withPart(partition, part);
}

/** Takes the run's time, or the first millisecond after it that sorts last and overwrites nothing. */
async function timedNames(
  files: readonly AssembledFile[],
  { settings, context, place, ledger }: Output,
): Promise<(file: AssembledFile) => string> {
  const { pattern = DEFAULT_PATTERN } = settings;
  const { state } = ledger;
  for (let time = Math.max(Date.parse(context.run.startedAt), state.latestTime + 1); ; time++) {
    const nameOf = ({ partition, part }: AssembledFile) =>
      withPart(withTime(partition, pattern, time), part);
    const taken = await forEachFile(files, (file) =>
      place.storage.stat(place.pathOf(nameOf(file)), context),
    );
    if (taken.some(Boolean)) continue;
    state.latestTime = time;
    return nameOf;
  }
}

/** A single merged or appended file has its `path` even after a run that left it alone. */
function summaryOf(paths: string[], { settings, place, ledger }: Output): Fields {
  const isOneFile = extendsFiles(settings) && !place.isPartitioned && !rotates(settings);
  const standing = isOneFile && ledger.state.files.some(({ name }) => name === place.name);
  const path = paths[0] ?? (standing ? place.pathOf(place.name) : undefined);
  return path === undefined ? { paths } : { path, paths };
}
