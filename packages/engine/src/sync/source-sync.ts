import {
  type BlockIds,
  downstreamOf,
  requestFormulas,
  type ScopeFormula,
  scopeFormulas,
  usesOf,
} from '@millrace/flow';
import {
  type Expression,
  type Fields,
  fieldsFrom,
  getField,
  type Incremental,
  keyOf,
  type Scope,
  type Sync,
  stringifyJson,
  type Value,
  type Wiring,
} from '@millrace/kit';
import { contentDigest, digestOf } from '../digest.ts';
import type { Node } from '../stage-services.ts';
import type { Step } from '../steps/step.ts';

/** How an incremental source of a flow maps to pointers in the store. */
export class SourceSync {
  readonly sync: Sync;
  /** Known once the stage's blocks have started. */
  wiring: Wiring = { address: '', scope: [], outputs: [] };
  readonly #scopeParts: readonly ScopeFormula[];
  #requestParts: readonly ScopeFormula[] | undefined;

  constructor(
    private readonly node: Node,
    readonly incremental: Incremental,
    flow: string,
    private readonly inputs: Fields,
    private readonly ids: BlockIds,
  ) {
    // A rename in a formula must not change the order of a scope's values.
    this.#scopeParts = scopeFormulas(node).sort((one, other) =>
      this.#textOf(one) < this.#textOf(other) ? -1 : 1,
    );
    const uses = this.#scopeParts.flatMap(({ formula }) => formula.uses);
    this.sync = { flow, block: node.stateId, syncKey: contentDigest(inputsReadBy(uses, inputs)) };
  }

  /** Notes what is read and where it goes, as the started blocks have resolved it. */
  wireTo(steps: readonly Step[]): void {
    const { node, incremental } = this;
    const downstream = downstreamOf(node);
    const outputs = steps
      .filter((step) => step.started && downstream.has(step.node) && isOutput(step.node))
      .map(({ node: output, started }) => {
        const read = stringifyJson(inputsReadBy(usesOf(output), this.inputs));
        const { target } = output.traits;
        const written =
          target === undefined ? output.stateId : target + (read === '{}' ? '' : ` with ${read}`);
        return this.ids.asFirstWritten(output.namespace, started?.location ?? written);
      });
    const location = steps.find((step) => step.node === node)?.started?.location;
    const cursor = incremental.by === 'field' ? incremental.field.path : incremental.by;
    const address = this.ids.asFirstWritten(node.namespace, incremental.address);
    this.wiring = {
      address: `${address}${location ? ` at ${location}` : ''} by ${cursor}`,
      scope: this.#scopeParts.map((part) => this.#textOf(part)),
      outputs,
    };
  }

  #textOf({ formula }: ScopeFormula): string {
    return this.ids.asFirstWritten(this.node.namespace, formula.source);
  }

  scopeOf(record: Value, scope: Scope): Promise<string> {
    return textsOf(this.#scopeParts, record, scope);
  }

  /** The same for two records that have the source ask for the same thing. */
  async requestOf(record: Value, scope: Scope): Promise<string> {
    this.#requestParts ??= requestFormulas(this.node);
    return digestOf(await textsOf(this.#requestParts, record, scope));
  }

  /** Why changes alone would now give a partial result, if they would. */
  changeSince(wiring: Wiring | null): string | undefined {
    if (!wiring) return undefined;
    if (wiring.address !== this.wiring.address) {
      return `The pointer was made reading ${wiring.address}, and the block now reads ${this.wiring.address}.`;
    }
    const added = this.wiring.outputs.find((output) => !wiring.outputs.includes(output));
    if (added === undefined) return undefined;
    const isShared = Object.keys(this.inputs).length > 0;
    const hint = isShared ? ' If an input picks the output, name it in "incremental.scope".' : '';
    return `The output ${added} is new, and has none of the records before the pointer.${hint}`;
  }

  sharesOutputWith(wiring: Wiring): boolean {
    return wiring.outputs.some((output) => this.wiring.outputs.includes(output));
  }
}

async function textsOf(parts: readonly ScopeFormula[], record: Value, scope: Scope) {
  const values: Value[] = [];
  for (const { formula, isCredential } of parts) {
    // By their text, as keys compare: the parent 1 is the parent "1".
    const text = keyOf(await formula.evaluate(record, scope));
    values.push(text && isCredential ? `#${digestOf(text)}` : (text ?? null));
  }
  return stringifyJson(values);
}

export function pointerId({ flow, block }: Omit<Sync, 'syncKey'>, scope: string): string {
  return digestOf(JSON.stringify([flow, block, scope]));
}

export function lockOf({ flow, block, syncKey }: Sync): string {
  return `pointer of "${block}" in "${flow}" (${syncKey})`;
}

export function isOutput({ spec, traits }: Node): boolean {
  return traits.effect === 'changes' || (spec.kind === 'sink' && !traits.returns);
}

function inputsReadBy(uses: Expression['uses'], inputs: Fields): Fields {
  const read = uses.filter(({ name }) => name === 'input').map(({ member }) => member);
  const names = Object.keys(inputs).filter(
    (name) => read.includes(name) || read.includes(undefined),
  );
  return fieldsFrom(names.sort().map((name) => [name, getField(inputs, name)]));
}
