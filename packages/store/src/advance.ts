import { type Intent, stringifyJson } from '@millrace/kit';
import { sql } from 'kysely';
import { isSqlite, joiningByHash } from './dialect.ts';
import { ofSync, removePointers } from './pointers.ts';
import { now, packed } from './rows.ts';
import { COMMITTED_STAGE_VALUES } from './runs.ts';
import { storedFormsOf } from './stored-text.ts';
import type { AttemptRow, Database } from './tables.ts';

const POINTER_COLUMNS = [
  'id',
  'flow',
  'block',
  'sync_key',
  'scope',
  'kind',
  'value',
  'floor',
  'ceiling',
  'wiring',
  'updated_at',
] as const;
const DELIVERY_COLUMNS = ['pointer_id', 'key', 'hash', 'position'] as const;

/** Applies an intent whose outputs have all been published. `database` is a transaction. */
export async function applyIntent(
  database: Database,
  attempt: AttemptRow,
  intent: Intent,
): Promise<void> {
  for (const sync of intent.isFull ? intent.syncs : []) {
    await removePointers(database, sync);
    await database.deleteFrom('owed_full_runs').where(ofSync(sync)).execute();
  }
  await movePointers(database, attempt.id);
  await joiningByHash(database, () => settleRejects(database, attempt, intent.renewedBlocks));

  for (const { key, value } of intent.state) {
    await database.deleteFrom('block_state').where('key', 'in', storedFormsOf(key)).execute();
    if (value === null) continue;
    await database
      .insertInto('block_state')
      .values({ key, value: stringifyJson(value) })
      .execute();
  }

  if (intent.progress?.originId) {
    const state = packed(intent.progress, COMMITTED_STAGE_VALUES);
    await database
      .insertInto('run_stages')
      .values({
        origin_id: intent.progress.originId,
        stage: intent.progress.stage,
        state,
        committed_at: now(),
      })
      .onConflict((conflict) => conflict.columns(['origin_id', 'stage']).doUpdateSet({ state }))
      .execute();
  }

  if (!intent.committedStage) return;
  const stage = {
    flow: attempt.flow,
    inputs_key: attempt.inputs_key,
    stage: intent.committedStage.stage,
  };
  await database
    .deleteFrom('committed_stages')
    .where((builder) => builder.and(stage))
    .execute();
  await database
    .insertInto('committed_stages')
    .values({
      ...stage,
      state: packed(intent.committedStage, COMMITTED_STAGE_VALUES),
      committed_at: now(),
    })
    .execute();
}

async function movePointers(database: Database, attemptId: string): Promise<void> {
  const stagedPointers = database.selectFrom('staged_pointers').where('attempt_id', '=', attemptId);
  const segments = await stagedPointers.select('segment').distinct().orderBy('segment').execute();
  if (segments.length === 0) return;
  for (const { segment } of segments) {
    const inSegment = stagedPointers.where('segment', '=', segment);
    await database.deleteFrom('pointers').where('id', 'in', inSegment.select('id')).execute();
    await database
      .insertInto('pointers')
      .columns(POINTER_COLUMNS)
      .expression(inSegment.select(POINTER_COLUMNS))
      .execute();
  }
  // A pointer that a person set ahead of the first run has now been taken up.
  await database
    .deleteFrom('pointers')
    .where('scope', '=', '*')
    .where(({ exists }) =>
      exists(
        database
          .selectFrom('staged_pointers as staged')
          .select('staged.id')
          .where('staged.attempt_id', '=', attemptId)
          .where('staged.flow', '=', sql.ref<string>('pointers.flow'))
          .where('staged.block', '=', sql.ref<string>('pointers.block')),
      ),
    )
    .execute();

  const latestMarks = database
    .selectFrom('staged_deliveries as mark')
    .select(DELIVERY_COLUMNS)
    .where('attempt_id', '=', attemptId)
    .where('segment', '=', ({ selectFrom }) =>
      selectFrom('staged_deliveries as other')
        .select(({ fn }) => fn.max('other.segment').as('segment'))
        .whereRef('other.attempt_id', '=', 'mark.attempt_id')
        .whereRef('other.pointer_id', '=', 'mark.pointer_id')
        .whereRef('other.key', '=', 'mark.key'),
    );
  await database
    .insertInto('deliveries')
    .columns(DELIVERY_COLUMNS)
    .expression(latestMarks)
    .onConflict((conflict) =>
      conflict.columns(['pointer_id', 'key']).doUpdateSet(({ ref }) => ({
        hash: ref('excluded.hash'),
        position: ref('excluded.position'),
      })),
    )
    .execute();
  await database
    .deleteFrom('deliveries')
    .where('pointer_id', 'in', stagedPointers.select('id'))
    .where('position', '<', ({ selectFrom }) =>
      selectFrom('pointers').select('floor').whereRef('pointers.id', '=', 'deliveries.pointer_id'),
    )
    .execute();
}

async function settleRejects(
  database: Database,
  attempt: AttemptRow,
  renewedBlocks: readonly string[],
): Promise<void> {
  const open = database
    .updateTable('rejects')
    .where('flow', '=', attempt.flow)
    .where('status', '=', 'open');
  await open.set({ status: 'replayed' }).where('replayed_by', '=', attempt.id).execute();

  await open
    .set({ status: 'superseded' })
    .where('inputs_key', '=', attempt.inputs_key)
    .where(({ eb, exists, or, selectFrom }) =>
      or([
        ...(renewedBlocks.length > 0 ? [eb('block', 'in', renewedBlocks)] : []),
        exists(
          selectFrom('rejects as newer')
            .select('newer.id')
            .where('newer.attempt_id', '=', attempt.id)
            .whereRef('newer.identity', '=', 'rejects.identity'),
        ),
      ]),
    )
    .execute();

  await database
    .updateTable('rejects')
    .set({ status: 'open' })
    .where('attempt_id', '=', attempt.id)
    .where('status', '=', 'staged')
    .execute();

  // The source has since given a newer version, which a replay would overwrite.
  const outdated = database
    .selectFrom('staged_deliveries as mark')
    .innerJoin('rejects as old', (join) =>
      join
        .onRef('old.pointer_id', '=', 'mark.pointer_id')
        .onRef('old.source_key', '=', 'mark.subject'),
    )
    .select('old.id')
    .where('mark.attempt_id', '=', attempt.id)
    // This bounds a hash join, but would lead SQLite to the wrong index.
    .$if(!isSqlite(database), (query) =>
      query.where('old.flow', '=', attempt.flow).where('old.status', '=', 'open'),
    )
    .where(({ eb, or, ref }) =>
      or([eb('old.attempt_id', '!=', attempt.id), eb('mark.position', '>', ref('old.position'))]),
    );
  await open.set({ status: 'superseded' }).where('id', 'in', outdated).execute();
}
