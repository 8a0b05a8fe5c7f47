import {
  type BlockContext,
  FatalError,
  keyOf,
  Ledger,
  type Load,
  type Prepared,
  type Sink,
  sparesEarlierRows,
} from '@millrace/kit';
import { resumableOn } from '../basis.ts';
import { type BoundSql, bindSql } from '../bound-sql.ts';
import { spoolFor, stagedPart } from '../staged.ts';
import { Intake } from './intake.ts';
import { isInferred, Layout } from './layout.ts';
import { RowSpool } from './row-spool.ts';
import type { WriteSettings } from './settings.ts';

export async function start(settings: WriteSettings, context: BlockContext): Promise<Sink> {
  const { connection, mode, unloadWhere } = settings;
  const database = await context.connections.database(connection);
  const name = keyOf(await settings.table.evaluate(undefined, context.scope)) ?? '';
  const address = database.addressOf(context);
  const location = `the table ${name} of ${address}`;
  const replaces = mode === 'replace' || (context.sync.isFull && settings.onFull === 'replace');
  // Other loads only add to a table, so the database's own locks are enough for them.
  if (replaces) await context.lock(location);

  const layout = await Layout.open(name, settings, database, context);
  const matched = [...(settings.key ?? []), ...(settings.unloadBy ?? [])].map(({ path }) => path);
  const lacking = matched.find((field) => !layout.slotFor(field, []));
  if (lacking !== undefined)
    throw new FatalError(`${name} has no column "${lacking}" to match by.`);
  const condition = unloadWhere
    ? await bindSql(unloadWhere, 'condition', settings, database, context)
    : undefined;
  const intake = new Intake(settings, layout, new RowSpool(await spoolFor(context)));

  const ledger = await Ledger.open('sql.write', location, context);
  const { table } = layout;
  const hasRows = () => table?.hasRows ?? false;
  await ledger.checkEarlierOutput(
    { noun: 'table', name, exists: table !== undefined, hasRows },
    settings.onFull,
  );
  return {
    location,
    write: (record, scope) => intake.write(record, scope),
    ...resumableOn([location, layout.basis, mode, matched, settings.newColumns], intake),
    async prepare(): Promise<Prepared | undefined> {
      const isMirror = replaces && mode !== 'replace' && settings.key !== undefined;
      const spares = isMirror && (await sparesEarlierRows(context, hasRows));
      const work = { settings, context, layout, intake, condition, replaces: replaces && !spares };
      const finished = await finishLoad(work);
      if (!finished) return undefined;
      const load = spares ? byKeyAlone(finished) : finished;
      const mayEmpty = load.hasDeletions || load.replaces || load.unloadWhere !== null;
      const isFilled = intake.rows.rows > 0 && !load.hasDeletions;
      return {
        ...stagedPart({ connection, address, load }),
        summary: { table: name },
        state: ledger.toCommit(load.replaces, isFilled || (mayEmpty ? false : undefined)),
      };
    },
  };
}

/** The load, changed to touch only the rows whose keys it brings. */
function byKeyAlone(load: Load): Load {
  const isInsert = !load.isUpsert && load.segments.length > 0;
  return { ...load, unloadBy: isInsert ? load.key : [], unloadWhere: null };
}

interface Work {
  settings: WriteSettings;
  context: BlockContext;
  layout: Layout;
  intake: Intake;
  condition: BoundSql | undefined;
  replaces: boolean;
}

/** Gives nothing if there is no table, and too little is known to make it. */
async function finishLoad(work: Work): Promise<Load | undefined> {
  const { settings, context, layout, intake, condition, replaces } = work;
  const { table, tableName, declared } = layout;
  const { rows, columns } = intake;
  const isEmpty = rows.rows === 0;
  const hasChangesOnly = context.sync.isIncremental && !context.sync.isFull;
  if (isEmpty && replaces && !hasChangesOnly && table?.hasRows && !settings.allowEmpty) {
    throw new FatalError(
      `The run has no records to write, and would empty ${tableName}. Set "allowEmpty" if that is right.`,
    );
  }

  const key = settings.key?.map(({ path }) => path) ?? [];
  const unloadBy = isEmpty ? [] : (settings.unloadBy?.map(({ path }) => path) ?? []);
  // A field that was mapped, but missing from every record, is a column of the new table too.
  const expected = table ? [] : [...key, ...(context.incomingColumns ?? [])];
  const nameOf = (field: string) => columns.slots[columns.positionOf(field)]?.name ?? field;
  for (const field of [...declared.map(({ name }) => name), ...expected]) nameOf(field);
  if (isEmpty && !table && (columns.slots.length === 0 || columns.slots.some(isInferred))) {
    context.note(`${tableName} was not made, as there were no records to take its columns from.`);
    return undefined;
  }

  // With no changes from its source, nothing would take the place of the rows that it removed.
  const unloads = condition && !(isEmpty && hasChangesOnly);
  await rows.snapshot();
  return {
    block: context.id,
    table: tableName,
    file: rows.file,
    segments: rows.segments,
    key: isEmpty && table ? key : key.map(nameOf),
    unloadBy: unloadBy.map(nameOf),
    columns: columns.toLoad((position) => rows.isSometimesAbsent(position)),
    mayRepeatKeys: intake.mayRepeatKeys,
    hasDeletions: rows.hasDeletions,
    isUpsert: settings.mode === 'upsert' && !isEmpty,
    replaces,
    unloadWhere: unloads
      ? {
          sql: condition.sql,
          types: condition.types,
          values: await condition.valuesFor(undefined, context.scope),
        }
      : null,
    mayCreate: settings.create,
    mayAddColumns: settings.newColumns === 'add',
  };
}
