import type { Excerpt, Fate, FlowNode } from '@millrace/flow';
import {
  entriesOf,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  type Value,
  withField,
} from '@millrace/kit';
import { PROBE_TYPES } from './probes.ts';

/** They say when a block runs, or what it is called, and nothing of what it gives. */
const LEFT_OUT = ['after', 'when', 'onError', 'was', 'label', 'note'];

type Entry = [id: string, block: Fields];

export function changesSomething({ role, spec, traits }: FlowNode): boolean {
  return role === 'run' && (spec.kind === 'sink' || traits.effect === 'changes');
}

/** Writes the `blocks` of a flow that runs an excerpt, with probes before and after its target. */
export class ExcerptBlocks {
  readonly nodes: ReadonlySet<FlowNode>;
  readonly #pieces: FlowNode[][];
  /** Starts the id of each probe, and of none of the user's blocks. */
  #prefix = '_probe_';

  constructor(
    private readonly excerpt: Excerpt,
    private readonly written: Fields,
    private readonly pins: ReadonlyMap<string, string>,
    private readonly runsTarget: boolean,
  ) {
    while (Object.keys(written).some((id) => id.startsWith(this.#prefix))) this.#prefix += '_';
    this.#pieces = excerpt.pieces((node) => this.fateOf(node));
    this.nodes = new Set(this.#pieces.flat());
  }

  pinOf(node: FlowNode): string | undefined {
    return node.role === 'run' ? this.pins.get(node.id) : undefined;
  }

  fateOf(node: FlowNode): Fate {
    const { excerpt } = this;
    const isPinned = this.pinOf(node) !== undefined;
    // A loop that is to collect a pinned block's records must still feed it.
    const isFree = node !== excerpt.target && node.loops.every((loop) => excerpt.encloses(loop));
    if (isPinned && isFree) return 'cut';
    const isHeldBack = node === excerpt.target && !this.runsTarget;
    return isPinned || isHeldBack || changesSomething(node) ? 'replaced' : 'runs';
  }

  /** The block to name for a mistake, as a probe's wires are the target's. */
  ownerOf(id: string | undefined): string {
    return id === undefined || id.startsWith(this.#prefix) ? this.excerpt.target.id : id;
  }

  /** Each piece waits for the one before it, which stands for every `after` that was left out. */
  write(): Fields {
    const entries = this.#pieces.flatMap((piece, at) => {
      const earlier = this.#pieces[at - 1]?.[0]?.id;
      return piece
        .flatMap((node) => this.#entriesFor(node))
        .map(
          ([id, block], place): Entry => [
            id,
            earlier && place === 0 ? withField(block, 'after', earlier) : block,
          ],
        );
    });
    return fieldsFrom(entries);
  }

  #entriesFor(node: FlowNode): Entry[] {
    const written = getField(this.written, node.id);
    const block = isFields(written) ? without(written, LEFT_OUT) : {};
    const fate = this.fateOf(node);
    if (fate === 'cut') {
      const source = `${this.#prefix}pin_${node.id}`;
      return [
        [source, { type: PROBE_TYPES.pinned, with: { pin: this.pinOf(node) ?? '[]' } }],
        [node.id, this.#wired(node, standInFor(node), source)],
      ];
    }

    const own = fate === 'runs' ? this.#running(node, block) : standInFor(node, this.pinOf(node));
    const feed = isFields(block.from) ? block.from.in : block.from;
    if (node !== this.excerpt.target) {
      return [[node.id, this.#wired(node, own, fate === 'runs' ? block.from : feed)]];
    }
    const probe = `${this.#prefix}in`;
    const from =
      fate === 'runs' && isFields(block.from) ? withField(block.from, 'in', probe) : probe;
    return [
      [probe, { type: PROBE_TYPES.in, ...(feed !== undefined && { from: feed }) }],
      [node.id, this.#wired(node, own, from)],
      ...(fate === 'runs' ? this.#outProbes(node) : []),
    ];
  }

  #running(node: FlowNode, block: Fields): Fields {
    if (!this.excerpt.encloses(node) || !isFields(block.with)) return block;
    // The rest of its body may be missing, so it collects nothing, and a repeat goes round once.
    const settings = without(block.with, ['collect']);
    const once = node.spec.kind === 'repeat' ? withField(settings, 'until', true) : settings;
    return withField(block, 'with', once);
  }

  /** A record that fails is set aside, so that the others go on. */
  #wired(node: FlowNode, block: Fields, from: Value | undefined): Fields {
    const isWatched = node === this.excerpt.target && this.fateOf(node) === 'runs';
    const isRouted =
      (isWatched && node.onError === 'route') ||
      node.outputs.some(
        ({ port, to }) => port === 'error' && this.nodes.has(to) && this.fateOf(to) !== 'cut',
      );
    const wired = from === undefined ? block : withField(block, 'from', from);
    return withField(wired, 'onError', isRouted ? 'route' : 'warn');
  }

  #outProbes(node: FlowNode): Entry[] {
    return portsShown(node).map((port, at) => [
      `${this.#prefix}out_${at}`,
      {
        type: PROBE_TYPES.out,
        from: `${node.id}.${port}`,
        with: { port, canFill: node.spec.kind === 'source' },
      },
    ]);
  }
}

export function portsShown({ ports, onError }: FlowNode): readonly string[] {
  return onError === 'route' ? [...ports, 'error'] : ports;
}

/** For a sink it gets a port, on which `$after` counts its records. */
function standInFor({ ports }: FlowNode, pin?: string): Fields {
  const settings = { ports: ports.length > 0 ? [...ports] : ['out'], ...(pin && { pin }) };
  return { type: PROBE_TYPES.standIn, with: settings };
}

function without(fields: Fields, keys: readonly string[]): Fields {
  return fieldsFrom(entriesOf(fields).filter(([key]) => !keys.includes(key)));
}
