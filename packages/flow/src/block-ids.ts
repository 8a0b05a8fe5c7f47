import { entriesOf, isFields, type MaybePromise } from '@millrace/values';
import type { BlockSpec } from './block-spec.ts';
import { type FlowSource, inspectFlow } from './check.ts';
import type { FlowNode } from './graph.ts';
import { FlowError } from './problem.ts';

/** Also in a formula that JSON has quoted. */
const BLOCK_REFERENCE = /(\$(?:from|after)\s*\.\s*(?:[`']|\\?")?)(\w+)/g;

export type BlockIdsOf = (flow: string) => MaybePromise<BlockIds>;

/** Turns the ids that a flow's blocks have now into those that the store knows, and back. */
export class BlockIds {
  readonly #kept = new Map<string, string>();
  readonly #present = new Map<string, string>();

  constructor(nodes: Iterable<Pick<FlowNode, 'id' | 'stateId'>> = []) {
    for (const { id, stateId } of nodes) {
      if (id === stateId) continue;
      this.#kept.set(id, stateId);
      this.#present.set(stateId, id);
    }
  }

  /** Of a document's own blocks, whatever its mistakes. */
  static inDocument(document: unknown): BlockIds {
    const blocks = isFields(document) && isFields(document.blocks) ? document.blocks : {};
    return new BlockIds(
      entriesOf(blocks).flatMap(([id, block]) =>
        isFields(block) && typeof block.was === 'string' && !Object.hasOwn(blocks, block.was)
          ? [{ id, stateId: block.was }]
          : [],
      ),
    );
  }

  /** With those of its sub-flows, unless it has mistakes. A flow that cannot be read has none. */
  static ifFound(find: () => FlowSource, specs: Iterable<BlockSpec>): BlockIds {
    try {
      const source = find();
      const { checked } = inspectFlow(source, specs);
      return checked ? new BlockIds(checked.nodes) : BlockIds.inDocument(source.document);
    } catch (error) {
      if (error instanceof FlowError) return new BlockIds();
      throw error;
    }
  }

  /** An id that is already the kept one, or that no block has, stays as it is. */
  kept(id: string): string {
    return this.#kept.get(id) ?? id;
  }

  present(keptId: string): string {
    return this.#present.get(keptId) ?? keptId;
  }

  /** For the store: a choice of pointers or rejects, which may name a block. */
  choosing<Choice extends { block?: string | undefined }>(choice: Choice): Choice {
    return choice.block === undefined ? choice : { ...choice, block: this.kept(choice.block) };
  }

  /** For people: a pointer or a reject from the store. */
  showing<Filed extends { block: string }>(filed: Filed): Filed {
    return { ...filed, block: this.present(filed.block) };
  }

  /** `kept`, for a name within the flow or sub-flow whose ids start with `namespace`. */
  keptName(namespace: string, name: string): string {
    return nameIn(this.kept(namespace + name));
  }

  presentName(namespace: string, keptName: string): string {
    const keptNamespace = namespace && `${this.kept(namespace.slice(0, -1))}/`;
    return nameIn(this.present(keptNamespace + keptName));
  }

  /** A text with formulas in it, as it read before any block that they name was renamed. */
  asFirstWritten(namespace: string, text: string): string {
    if (this.#kept.size === 0) return text;
    return text.replace(
      BLOCK_REFERENCE,
      (_whole, lead: string, name: string) => lead + this.keptName(namespace, name),
    );
  }
}

/** Asks once about each flow. */
export function rememberingIds(idsOf: BlockIdsOf): BlockIdsOf {
  const known = new Map<string, MaybePromise<BlockIds>>();
  return (flow) => {
    const ids = known.get(flow) ?? idsOf(flow);
    known.set(flow, ids);
    return ids;
  };
}

function nameIn(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}
