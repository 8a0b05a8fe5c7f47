import { randomUUID } from 'node:crypto';
import { BlockIds, type BlockIdsOf } from '@millrace/flow';
import {
  asList,
  DataError,
  type Pointer,
  type PointerChoice,
  type PointerControl,
  parseJson,
  type Store,
} from '@millrace/kit';
import { takeLock } from '../locks.ts';
import { cursorBefore, isCursorKind, positionOf } from './cursor.ts';
import { ANY_SCOPE } from './open-read.ts';
import { lockOf, pointerId } from './source-sync.ts';

/** For changes from outside any run. Only a run can hold locks, so one stands in meanwhile. */
export async function withPointerControl<T>(
  unfenced: Store,
  work: (control: PointerControl) => Promise<T>,
  idsOf: BlockIdsOf = () => new BlockIds(),
): Promise<T> {
  const id = randomUUID();
  const startedAt = new Date().toISOString();
  const flow = 'millrace pointers';
  const store = unfenced.fencedFor({ id, flow });
  await store.runs.begin({
    id,
    flow,
    mode: 'incremental',
    trigger: 'manual',
    inputs: {},
    inputsKey: '',
    startedAt,
  });
  try {
    return await work(pointerControl(store, id, idsOf));
  } finally {
    await store.runs.withdraw(id);
  }
}

/** Changes are made in the name of a run, which holds the pointers' locks until it ends. */
export function pointerControl(store: Store, runId: string, idsOf: BlockIdsOf): PointerControl {
  const control = controlByKeptIds(store, runId);
  async function byPresentIds<Choice extends Partial<PointerChoice>>(
    choice: Choice,
    work: (kept: Choice) => Promise<Pointer[]>,
  ): Promise<Pointer[]> {
    const kept = choice.flow === undefined ? choice : (await idsOf(choice.flow)).choosing(choice);
    const shown: Pointer[] = [];
    for (const pointer of await work(kept))
      shown.push((await idsOf(pointer.flow)).showing(pointer));
    return shown;
  }
  return {
    list: (choice) => byPresentIds(choice, control.list),
    set: (choice, value) => byPresentIds(choice, (kept) => control.set(kept, value)),
    rewind: (choice, amount) => byPresentIds(choice, (kept) => control.rewind(kept, amount)),
    reset: (choice) => byPresentIds(choice, control.reset),
  };
}

function controlByKeptIds(store: Store, runId: string): PointerControl {
  async function list({ flow, block, scope }: Partial<PointerChoice>): Promise<Pointer[]> {
    const pointers = await store.pointers.list({ flow, block });
    return pointers.filter((pointer) => scope === undefined || isInScope(pointer, scope));
  }

  async function locked(choice: PointerChoice): Promise<Pointer[]> {
    const names = new Set((await list(choice)).map(lockOf));
    if (names.size === 0) throw new DataError(`There is no such pointer in "${choice.flow}".`);
    for (const name of names) await takeLock(store, name, runId);
    const abandoned = await store.attempts.abandoned();
    if (abandoned.some(({ intent, locks }) => intent && locks.some((name) => names.has(name)))) {
      throw new DataError(
        'A commit that moves this pointer is pending. Run the flow to finish it.',
      );
    }
    return list(choice);
  }

  async function put(pointers: Pointer[]): Promise<Pointer[]> {
    const updatedAt = new Date().toISOString();
    const moved = pointers.map((pointer) => ({
      ...pointer,
      floor: null,
      ceiling: null,
      updatedAt,
    }));
    for (const pointer of moved) await store.pointers.put(pointer);
    return moved;
  }

  return {
    list,
    async set(choice, value) {
      const { flow, block, scope } = choice;
      if (block !== undefined && scope === undefined && (await list(choice)).length === 0) {
        const id = pointerId({ flow, block }, ANY_SCOPE);
        const unused = { kind: null, floor: null, ceiling: null, wiring: null, updatedAt: '' };
        return put([{ ...unused, id, flow, block, syncKey: '', scope: ANY_SCOPE, value }]);
      }
      const pointers = await locked(choice);
      for (const { kind, block } of pointers) {
        if (kind === 'version')
          throw new DataError(`"${block}" follows files, so it can only be reset.`);
        if (isCursorKind(kind)) positionOf(value, kind);
      }
      return put(pointers.map((pointer) => ({ ...pointer, value })));
    },
    async rewind(choice, amount) {
      const started = (await locked(choice)).filter(
        ({ kind, value }) => value !== null || kind === 'version',
      );
      const rewound = started.map(({ kind, value, ...rest }) => {
        if (isCursorKind(kind)) return { ...rest, kind, value: cursorBefore(value, amount, kind) };
        throw new DataError(
          `The pointer of "${rest.block}" is not a time or a number, so it cannot be rewound.`,
        );
      });
      return put(rewound);
    },
    async reset(choice) {
      const chosen = await locked(choice);
      // A full run rebuilds the outputs, so it must read every parent's records again.
      const syncs = new Map(chosen.map((pointer) => [lockOf(pointer), pointer]));
      const removed: Pointer[] = [];
      for (const { flow, block, syncKey } of syncs.values()) {
        removed.push(...(await store.pointers.list({ flow, block, syncKey })));
        await store.pointers.reset({ flow, block, syncKey });
      }
      return removed;
    },
  };
}

function isInScope(pointer: Pointer, scope: string): boolean {
  if (pointer.scope === scope) return true;
  return pointer.scope !== ANY_SCOPE && asList(parseJson(pointer.scope)).includes(scope);
}
