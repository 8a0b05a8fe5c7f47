import { contentDigest, type Redact, redactValue } from '@millrace/engine';
import { type FlowNode, usesOf } from '@millrace/flow';
import {
  type BadRecord,
  type ConfiguredBlock,
  DataError,
  FatalError,
  messageOf,
  type Outcome,
  type Page,
  type Scope,
  type Source,
  send,
  setting,
  stringifyJson,
  type Transform,
  type Value,
} from '@millrace/kit';
import { BoundedCache } from '../../bounded-cache.ts';
import { type KeptPage, pageFrom, toKeep } from './kept-page.ts';
import { PROBE_TYPES } from './probes.ts';

const BOUNDS = { size: 32 * 2 ** 20, milliseconds: 5 * 60_000 };
const SIZE_OF_ANY_ENTRY = 200;
/** Blocks that ask another system about each record, and sources that ask none. */
const ASKING_TYPES = ['http.request', 'file.exists'];
const SELF_CONTAINED_TYPES = ['records', 'reference.read', PROBE_TYPES.pinned];

type Kept =
  { pages: readonly KeptPage[]; isWhole: boolean } | { outcome: Outcome } | { cause: string };

const cache = new BoundedCache<Kept>(BOUNDS);

export interface CacheUse {
  /** Answers are shared only within it. It names the flow, and the state of the connections. */
  realm: string;
  /** Nothing is taken from the cache, and what is read replaces what was there. */
  fresh: boolean;
  redact: Redact;
}

/**
 * Has a block that reads outside answer from memory what it has just been asked. The key holds its
 * settings, and so its connection, which the caller has by now been found to be allowed.
 */
export function withReadCache(node: FlowNode<ConfiguredBlock>, use: CacheUse): ConfiguredBlock {
  const { block, spec } = node;
  if (block.kind === 'source' && !SELF_CONTAINED_TYPES.includes(spec.type)) {
    const reads = new Reads(node, use);
    return { ...block, start: async (context) => reads.ofSource(await block.start(context)) };
  }
  if (block.kind === 'transform' && ASKING_TYPES.includes(spec.type)) {
    const reads = new Reads(node, use);
    return {
      ...block,
      start: async (context) => reads.ofTransform(await block.start(context), context.signal),
    };
  }
  return block;
}

/** One block's reads in one run. */
class Reads {
  readonly #blockKey: string;
  readonly #timesAsked = new Map<string, number>();

  constructor(
    private readonly node: FlowNode,
    private readonly use: CacheUse,
  ) {
    const { type, with: settings } = node.written;
    const written = setting.isValue(settings) ? stringifyJson(settings) : '';
    this.#blockKey = contentDigest([use.realm, type, written]);
  }

  ofSource(source: Source): Source {
    return {
      read: (record, scope, options) =>
        this.#pages(this.#keyOf(record, scope), () => source.read(record, scope, options)),
      close: () => source.close?.(),
    };
  }

  ofTransform(transform: Transform, signal: AbortSignal): Transform {
    return {
      each: (record, scope) =>
        this.#outcome(this.#keyOf(record, scope), () => transform.each(record, scope), signal),
      close: () => transform.close?.(),
    };
  }

  /** `$run` is left out, as it differs each time. A poll asks the same again, so repeats are numbered. */
  #keyOf(record: Value, scope: Scope): string {
    const read = usesOf(this.node)
      .filter(({ name }) => name !== 'run')
      .map(({ name, member }) =>
        member === undefined ? scope.variable(name) : scope.member(name, member),
      );
    const key = contentDigest([
      this.#blockKey,
      record,
      read.map((value) => (value === undefined ? [] : [value])),
    ]);
    const times = (this.#timesAsked.get(key) ?? 0) + 1;
    this.#timesAsked.set(key, times);
    return `${key} ${times}`;
  }

  #known(key: string): Kept | undefined {
    if (this.use.fresh) cache.delete(key);
    return cache.get(key);
  }

  async *#pages(key: string, read: () => AsyncIterable<Page | BadRecord>) {
    const known = this.#known(key);
    const earlier = known && 'pages' in known ? known : { pages: [], isWhole: false };
    yield* earlier.pages.map(pageFrom);
    if (earlier.isWhole) return;

    // More is wanted than was read before, and a source can only start at its beginning.
    const pages: KeptPage[] = [];
    let size = SIZE_OF_ANY_ENTRY;
    const keep = (isWhole: boolean) => cache.set(key, { pages: [...pages], isWhole }, size);
    for await (const given of read()) {
      const page = toKeep(given, this.use.redact);
      pages.push(page);
      size +=
        SIZE_OF_ANY_ENTRY + stringifyJson('cause' in page ? page.record : [...page.records]).length;
      if (pages.length <= earlier.pages.length) continue;
      keep(false);
      yield pageFrom(page);
    }
    keep(true);
  }

  async #outcome(key: string, ask: () => Outcome | Promise<Outcome>, signal: AbortSignal) {
    const known = this.#known(key);
    if (known && 'cause' in known) throw new DataError(known.cause);
    if (known && 'outcome' in known) return known.outcome;
    try {
      const given = await ask();
      if (given?.action !== 'send') {
        if (!given) cache.set(key, { outcome: given }, SIZE_OF_ANY_ENTRY);
        return given;
      }
      const record = redactValue(given.record, this.use.redact);
      const outcome = send(record, given.port);
      cache.set(key, { outcome }, SIZE_OF_ANY_ENTRY + stringifyJson(record).length);
      return outcome;
    } catch (error) {
      if (signal.aborted || error instanceof FatalError) throw error;
      const cause = this.use.redact(messageOf(error));
      cache.set(key, { cause }, SIZE_OF_ANY_ENTRY + cause.length);
      throw error;
    }
  }
}
