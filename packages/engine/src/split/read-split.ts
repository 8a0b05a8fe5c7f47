import { type Split, usesOf } from '@millrace/flow';
import {
  type BadRecord,
  type Page,
  type ReadOptions,
  type ReadParts,
  type Scope,
  type Source,
  scopeWith,
  setting,
  type Value,
} from '@millrace/kit';
import type { FinishedPart } from '../options.ts';
import type { Node, StageServices } from '../stage-services.ts';
import { type Pace, partsInOrder } from './in-order.ts';
import { variablesReadBy, writeOrder } from './part-order.ts';
import { RangeRead } from './range-read.ts';
import { asVariable } from './ranges.ts';
import { spoolPart } from './spooled-part.ts';
import { played, Transcriber } from './transcript.ts';

const IN_THIS_PROCESS: Pace = { atOnce: 4, ahead: 8 };
const ON_WORKERS: Pace = { atOnce: 64, ahead: 64 };

/** One read of a source that has a `split`. */
export interface SplitRead {
  node: Node;
  stage: StageServices;
  source: Source;
  record: Value;
  scope: Scope;
  options: ReadOptions;
  /** The pointer under which an earlier run's deliveries are known. */
  earlierPointer: string | undefined;
  /** False where no page may be asked for before the last has been worked on. */
  readsAhead: boolean;
}

export async function readSplit(
  split: Split,
  read: SplitRead,
): Promise<AsyncIterable<Page | BadRecord>> {
  const { node, source, record, scope, options, readsAhead } = read;
  const readParts = partReaderOf(read);
  if (split.by === 'items') {
    return source.read(record, scope, readsAhead ? { ...options, readParts } : options);
  }
  const ranges = new RangeRead(split, node.traits.incremental, record, scope);
  const plan = readsAhead ? await ranges.plan(options.resumeFrom) : undefined;
  if (plan) return ranges.pages(plan, readParts);
  return source.read(record, scopeWith({ part: asVariable(ranges.outer) }, scope), options);
}

function partReaderOf(read: SplitRead): ReadParts {
  const { node, stage, source, options } = read;
  // A variable may have changed since the block started, and a worker would start it anew.
  const mustStay = source.isTiedToProcess || usesOf(node).some(({ name }) => name === 'vars');
  const sendPart = mustStay ? undefined : stage.run.options.sendPart;
  const readOne = (part: Value, signal: AbortSignal) =>
    sendPart ? sendPart(orderFor(part, read), signal) : readHere(part, read, signal);

  return async function* (parts) {
    const context = await stage.contextFor(node);
    const pace = sendPart ? ON_WORKERS : IN_THIS_PROCESS;
    for await (const finished of partsInOrder(parts, readOne, pace, options.signal)) {
      context.count('parts');
      yield played(finished.chunks(), context);
    }
  };
}

function readHere(part: Value, read: SplitRead, signal: AbortSignal): Promise<FinishedPart> {
  const { source, record, scope, options } = read;
  const { run } = read.stage;
  const own = { ...options, signal, resumeFrom: undefined };
  const pages = source.read(record, scopeWith({ part }, scope), own);
  const chunks = new Transcriber((text) => run.redact(text)).chunksOf(pages, signal);
  return spoolPart(chunks, run.options.store.folderOf('spill'));
}

function orderFor(part: Value, { node, stage, record, scope, earlierPointer }: SplitRead): string {
  const { id, stateId, written } = node;
  return writeOrder({
    block: {
      id,
      stateId,
      type: written.type,
      settings: setting.isValue(written.with) ? written.with : {},
    },
    run: stage.run.info,
    limits: scope.limits,
    record,
    variables: { ...variablesReadBy(node, scope), part },
    earlierPointer: earlierPointer ?? null,
  });
}
