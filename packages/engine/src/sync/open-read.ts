import { FatalError, messageOf, needsFullRun, type Pointer, type Value } from '@millrace/kit';
import type { Item } from '../item.ts';
import type { StageServices } from '../stage-services.ts';
import type { Tally } from '../tally.ts';
import { type CursorKind, isCursorKind, kindOfCursor, positionOf } from './cursor.ts';
import { FieldRead, withLookback } from './field-read.ts';
import { orphanedSyncs } from './orphans.ts';
import { PointerRead, type ReadPlan } from './pointer-read.ts';
import { pointerId, type SourceSync } from './source-sync.ts';

/** The scope of a pointer that a person set before the source had ever run. */
export const ANY_SCOPE = '*';

/** Works out where a source starts for one parent record. */
export async function openRead(
  source: SourceSync,
  parent: Item,
  stage: StageServices,
  tally: Tally,
): Promise<PointerRead> {
  const { run, journal } = stage;
  const { incremental } = source;
  const { window, preview } = run.options;
  const scope = await source.scopeOf(parent.record, parent);
  const isLive = !window && preview === undefined;
  const earlier =
    isLive && run.info.mode !== 'full' ? await earlierPointer(source, scope, stage) : undefined;

  const pointer: Pointer = {
    ...{ kind: null, value: null, floor: null, ceiling: null, updatedAt: '' },
    ...earlier,
    ...source.sync,
    id: pointerId(source.sync, scope),
    scope,
    wiring: source.wiring,
  };
  const watchedKeys = preview === undefined ? await run.watchedKeys(pointer.id) : new Set<string>();
  const plan: ReadPlan = { pointer, earlierId: earlier?.id, isLive, journal, watchedKeys };
  const start =
    window?.from ?? (await incremental.start?.evaluate(parent.record, parent)) ?? undefined;
  if (incremental.by !== 'field') {
    pointer.kind = incremental.by;
    return new PointerRead(plan, { pointer: pointer.value ?? start });
  }

  const sample = pointer.value ?? start ?? window?.to;
  const stored = isCursorKind(pointer.kind) ? pointer.kind : undefined;
  const kind =
    incremental.type ?? stored ?? (sample === undefined ? undefined : kindOfCursor(sample));
  pointer.kind = kind ?? null;
  if (kind && pointer.value !== null) checkedPosition(pointer.value, kind);
  const from =
    kind && pointer.value !== null ? withLookback(pointer.value, kind, incremental) : start;

  const position = (value: Value | undefined, otherwise: number) =>
    kind && value !== undefined ? checkedPosition(value, kind) : otherwise;
  const fieldPlan = {
    ...plan,
    // Below its floor, a pointer no longer knows what was delivered.
    from: Math.max(
      position(from, Number.NEGATIVE_INFINITY),
      pointer.floor ?? Number.NEGATIVE_INFINITY,
    ),
    until: position(window?.to, Number.POSITIVE_INFINITY),
    beganAt: journal.beganAt,
    onMissingCursor: () =>
      tally.note(
        'warning',
        `A record has no "${incremental.field.path}". It is sent whenever its content is new.`,
      ),
  };
  if (window && fieldPlan.from >= fieldPlan.until)
    throw new FatalError('The window ends before it starts.');
  return new FieldRead(fieldPlan, { pointer: from, until: window?.to }, incremental);
}

async function earlierPointer(
  source: SourceSync,
  scope: string,
  { run }: StageServices,
): Promise<Pointer | undefined> {
  const { store, keepPointer } = run.options;
  const earlier =
    (await store.pointers.get(pointerId(source.sync, scope))) ??
    (await store.pointers.get(pointerId(source.sync, ANY_SCOPE)));
  const change = earlier && source.changeSince(earlier.wiring);
  if (change && !keepPointer) throw needsFullRun(change);
  const [orphan] = earlier ? [] : await orphanedSyncs(source, run);
  if (orphan) {
    const edit =
      orphan.block === source.sync.block
        ? 'The values that make its scope have changed'
        : `Its outputs were fed by "${orphan.block}"`;
    const hint =
      orphan.block === source.sync.block
        ? ''
        : ` If it was only renamed, give it "was": "${orphan.block.replace(/.*\//, '')}".`;
    throw new FatalError(
      `${edit}, so it has no pointer and would repeat every record. Run with --full, or undo the edit.${hint}`,
    );
  }
  return earlier;
}

function checkedPosition(value: Value, kind: CursorKind): number {
  try {
    return positionOf(value, kind);
  } catch (error) {
    throw new FatalError(`The source cannot start or end there: ${messageOf(error)}`);
  }
}
