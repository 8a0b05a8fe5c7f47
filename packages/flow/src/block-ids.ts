import { entriesOf, isFields } from '@millrace/values';
import type { BlockSpec } from './block-spec.ts';
import { type FlowSource, inspectFlow } from './check.ts';
import type { FlowNode } from './graph.ts';

const BLOCK_REFERENCE = /(\$(?:from|after)\s*\.\s*[`'"]?)(\w+)/g;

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

  /** With those of its sub-flows, unless it has mistakes. */
  static inFlow(source: FlowSource, specs: Iterable<BlockSpec>): BlockIds {
    const { checked } = inspectFlow(source, specs);
    return checked ? new BlockIds(checked.nodes) : BlockIds.inDocument(source.document);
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

  /** `present`, for a name in the flow or sub-flow whose kept ids start with `keptNamespace`. */
  presentName(keptNamespace: string, keptName: string): string {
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

function nameIn(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}
