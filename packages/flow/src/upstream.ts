/* Which blocks `$from` can reach. */
import type { ConfiguredSpec } from './block-spec.ts';
import { type FlowNode, reachable } from './graph.ts';
import type { WrittenBlocks } from './read-blocks.ts';
import { suggest } from './suggest.ts';
import { blockOf, feedersOf, feedsOf } from './wiring.ts';

type Blocks = WrittenBlocks<ConfiguredSpec>;

/** Checks uses of `$from`, and marks the blocks that they read. */
export class FromChecker {
  /** By a block's id: ports through which it is known to be in reach. */
  readonly #leadingTo = new Map<string, Set<string>>();

  constructor(private readonly blocks: Blocks) {}

  /** `name` is absent where `$from` is read whole. */
  mistakeIn(name: string | undefined, node: FlowNode): string | undefined {
    const { blocks } = this;
    if (name !== undefined && !this.#reaches(node, name)) return whyUnreachable(name, node, blocks);
    for (const id of name === undefined ? visibleUpstream(node, blocks) : [name]) {
      const upstream = blocks.get(id)?.node;
      if (upstream) upstream.isRemembered = true;
    }
    return undefined;
  }

  /** It remembers the way, or a long chain that reads its first block would take quadratic time. */
  #reaches(node: FlowNode, name: string): boolean {
    const known = this.#leadingTo.get(name) ?? new Set();
    this.#leadingTo.set(name, known);
    const cameFrom = new Map<string, string | undefined>();
    for (const feed of feedsOf(node.id, this.blocks, 'in')) cameFrom.set(feed, undefined);
    for (const address of cameFrom.keys()) {
      if (blockOf(address) === name || known.has(address)) {
        for (let on = cameFrom.get(address); on; on = cameFrom.get(on)) known.add(on);
        return true;
      }
      for (const feed of feedsBehind(address, this.blocks)) {
        if (!cameFrom.has(feed)) cameFrom.set(feed, address);
      }
    }
    return false;
  }
}

/** The ids of the blocks that `$from` can reach, the nearest first. */
export function visibleUpstream(node: FlowNode, blocks: Blocks): Set<string> {
  return new Set([...visibleFeeds(node, blocks)].map(blockOf));
}

function visibleFeeds(node: FlowNode, blocks: Blocks): Set<string> {
  return reachable(feedsOf(node.id, blocks, 'in'), (address) => feedsBehind(address, blocks));
}

function feedsBehind(address: string, blocks: Blocks): string[] {
  const id = blockOf(address);
  if (barrierAt(address, blocks) === undefined) return feedsOf(id, blocks, 'in');
  // Only what the whole visit to a loop came through is still known.
  const loop = blocks.get(id)?.node?.loops.at(-1);
  return loop ? feedsOf(loop.id, blocks, 'in') : [];
}

/** For a message: what keeps `$from` from reaching through this port, if anything does. */
function barrierAt(address: string, blocks: Blocks): string | undefined {
  const node = blocks.get(blockOf(address))?.node;
  if (node?.role !== 'run') return undefined;
  const { combines, originates = [] } = node.traits;
  if (combines) return `"${node.id}", which makes one record out of many`;
  const isOrigin = originates.some((port) => address === `${node.id}.${port}`);
  return isOrigin ? `"${address}", whose records come from no incoming one` : undefined;
}

function whyUnreachable(name: string, node: FlowNode, blocks: Blocks): string {
  if (!blocks.has(name)) {
    return `$from names no block "${name}".${suggest(name, visibleUpstream(node, blocks))}`;
  }
  const feeders = (id: string) => feedersOf(id, blocks, 'in');
  if (!reachable(feeders(node.id), feeders).has(name)) {
    return `$from.${name} is not known here: no record wire leads from "${name}" to this block.`;
  }
  const [barrier] = [...visibleFeeds(node, blocks)].flatMap(
    (feed) => barrierAt(feed, blocks) ?? [],
  );
  return `$from.${name} cannot reach through ${barrier}.`;
}
