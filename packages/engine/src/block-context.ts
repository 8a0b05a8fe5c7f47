import { needsRecord, reachable, recordWires, resolveInputs } from '@millrace/flow';
import { type BlockContext, type Scope, type SyncInfo, setField, type Value } from '@millrace/kit';
import { Item } from './item.ts';
import type { RunOptions } from './options.ts';
import type { RunState } from './run-state.ts';
import type { Node, StageServices } from './stage-services.ts';
import { rejectingFeeders } from './steps/rejecting-feeders.ts';
import { pointerControl } from './sync/pointer-control.ts';

const DEFAULT_SPILL_BYTES = 32 * 1024 * 1024;

export function blockContext(node: Node, stage: StageServices, scope: Scope): BlockContext {
  const { run, journal, signal } = stage;
  const { options } = run;
  const tally = run.tallyOf(node);
  return {
    id: node.id,
    stateId: node.stateId,
    run: run.info,
    get attemptId() {
      return stage.journal.workId;
    },
    get reply() {
      return stage.journal.reply;
    },
    sync: syncInfo(node, run),
    pointers: pointerControl(options.store, run.info.id, (flow) => run.blockIdsOf(flow)),
    catalog: options.catalog ?? options.store.catalog,
    connections: options.connections,
    limits: run.environment.limits,
    directory: run.directory,
    confinement: options.confinement,
    signal,
    checkFence: options.store.checkFence,
    lock: (output) => {
      run.claimOutput(output, node);
      return journal.lock(`output ${output}`);
    },
    stateOf: (key) => options.store.stateOf(key),
    spill: spillOf(options),
    scratchFolder: () => journal.folderFor(node.stateId),
    willStage: (leftover) => journal.willStage(node.spec.type, leftover),
    isPreview: options.preview !== undefined,
    scope,
    variables: run.variablesOf(node.namespace),
    incomingColumns: incomingColumns(node),
    log: (level, message) =>
      options.onLog?.({
        stage: stage.stage.id,
        block: node.id,
        level,
        message: run.redact(message),
      }),
    note: (message) => tally.note('note', run.redact(message)),
    warn: (message) => tally.note('warning', run.redact(message)),
    count: (name, amount = 1) => tally.count(name, amount),
    output: (record) => run.keepOutput(record),
  };
}

export function spillOf({ spillBytes, store }: RunOptions): BlockContext['spill'] {
  return { bytes: spillBytes ?? DEFAULT_SPILL_BYTES, folder: store.folderOf('spill') };
}

function syncInfo(node: Node, run: RunState): SyncInfo {
  const { keepPointer: keepsPointer = false } = run.options;
  const isIncremental = run.behindIncremental.has(node);
  const isFull = isIncremental && run.info.mode === 'full';
  const needsEarlierOutput = isIncremental && !isFull && !keepsPointer;
  const lacksRejected = () =>
    rejectingFeeders(node).some(
      (each) => each.onError === 'warn' && run.tallyOf(each).rejected > 0,
    );
  const { inputsKey } = run;
  return { isIncremental, isFull, needsEarlierOutput, keepsPointer, inputsKey, lacksRejected };
}

/**
 * The scope of once-a-run settings. In a sub-flow it has the inputs that need no record. `known`
 * is an item of this flow or of a calling one, to start from in place of the run's start.
 */
export async function runScope(
  namespace: string,
  run: RunState,
  known?: { namespace: string; item: Item },
): Promise<Item> {
  if (namespace === known?.namespace) return known.item;
  const call = run.callsByNamespace.get(namespace);
  if (!call) return Item.first({}, run.environment);

  const caller = await runScope(call.namespace, run, known);
  const given: Record<string, Value> = {};
  for (const [name, expression] of call.traits.calls?.inputs ?? []) {
    const value = needsRecord(expression)
      ? undefined
      : await expression.evaluate(undefined, caller);
    if (value !== undefined) setField(given, name, value);
  }
  const input = resolveInputs(call.callee?.inputs ?? new Map(), given).inputs;
  const environment = { ...run.environment, input, variables: run.variablesOf(namespace), caller };
  const trail = { ...caller.trail, environment };
  return new Item({}, caller.index, trail, undefined, undefined, caller.origin);
}

/** The columns that every wire into a block is known to carry. */
function incomingColumns(node: Node): readonly string[] | undefined {
  const columns = new Set<string>();
  const feeding = reachable([node], (each) =>
    each === node || keepsColumns(each) ? recordWires(each.inputs).map((wire) => wire.from) : [],
  );
  for (const each of feeding) {
    const wires = recordWires(each.inputs);
    if (each === node || keepsColumns(each)) {
      if (wires.length === 0 || wires.some((wire) => wire.port === 'error')) return undefined;
    } else if (Array.isArray(each.traits.columns)) {
      for (const column of each.traits.columns) columns.add(column);
    } else return undefined;
  }
  return [...columns];
}

function keepsColumns(node: Node): boolean {
  return node.role !== 'run' || node.traits.columns === 'same';
}
