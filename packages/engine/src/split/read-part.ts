import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  type BadRecord,
  type BlockContext,
  FatalError,
  type Page,
  type Source,
  scopeWith,
} from '@millrace/kit';
import { spillOf } from '../block-context.ts';
import type { RunOptions } from '../options.ts';
import { pointerControl } from '../sync/pointer-control.ts';
import { wasDeliveredUnder } from '../sync/pointer-read.ts';
import { VariableStore } from '../variables.ts';
import { type PartOrder, readOrder } from './part-order.ts';
import { type Reporter, Transcriber } from './transcript.ts';

/**
 * Does what another process asked for through `sendPart`, and gives the chunks for that process.
 * A failure of the source is in them. It throws only once `signal` is aborted.
 */
export function readPart(
  order: string,
  options: RunOptions,
  signal: AbortSignal,
): AsyncIterable<string> {
  const transcriber = new Transcriber((text) => options.connections.redact(text));
  return transcriber.chunksOf(pagesOf(order, options, transcriber, signal), signal);
}

async function* pagesOf(
  text: string,
  options: RunOptions,
  transcriber: Transcriber,
  signal: AbortSignal,
): AsyncIterable<Page | BadRecord> {
  const order = readOrder(text);
  const { store } = options;
  const context = contextFor(order, options, transcriber.reporter, signal);
  const source = await startSource(order, options, context);
  try {
    // The run has heard all that the block says as it starts.
    transcriber.takeChunk();
    const wasDelivered = wasDeliveredUnder(order.earlierPointer ?? undefined, store);
    yield* source.read(order.record, context.scope, { signal, wasDelivered });
  } finally {
    await source.close?.();
    await rm(store.folderOf(context.attemptId), { recursive: true, force: true });
  }
}

async function startSource(
  { block: { type, settings } }: PartOrder,
  { blocks }: RunOptions,
  context: BlockContext,
): Promise<Source> {
  const configured = blocks.find((block) => block.type === type)?.configure(settings);
  if (configured && 'block' in configured && configured.block.kind === 'source') {
    return configured.block.start(context);
  }
  throw new FatalError(
    `A worker cannot run "${type}" with these settings. Give every worker the same version and plugins.`,
  );
}

/** A part only reads. Whatever a stage commits belongs to the run that asked for it. */
function contextFor(
  { block, run, limits, variables }: PartOrder,
  options: RunOptions,
  reporter: Reporter,
  signal: AbortSignal,
): BlockContext {
  const { store, connections, confinement } = options;
  const attemptId = randomUUID();
  const refuse = (): never => {
    throw new FatalError(`"${block.type}" cannot change anything while it reads a part.`);
  };
  return {
    ...reporter,
    id: block.id,
    stateId: block.stateId,
    run,
    attemptId,
    get reply() {
      return refuse();
    },
    get sync() {
      return refuse();
    },
    pointers: pointerControl(store, run.id, refuse),
    catalog: options.catalog ?? store.catalog,
    connections,
    limits,
    directory: resolve(options.directory ?? '.'),
    confinement,
    signal,
    isPreview: false,
    scope: { ...scopeWith(variables), limits },
    variables: new VariableStore(),
    incomingColumns: undefined,
    spill: spillOf(options),
    stateOf: (key) => store.stateOf(key),
    async scratchFolder() {
      await mkdir(store.folderOf(attemptId), { recursive: true });
      return store.folderOf(attemptId);
    },
    lock: refuse,
    willStage: refuse,
    output: refuse,
  };
}
