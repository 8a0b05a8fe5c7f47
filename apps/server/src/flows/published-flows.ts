import { type CheckedFlow, describeProblem, type FlowSource } from '@millrace/flow';
import type { ConfiguredBlock } from '@millrace/kit';
import { currentVersions } from '@millrace/store/server/flow-versions';
import type { FlowTexts } from '../runner/runner.ts';
import type { Core } from '../services.ts';
import { type Examined, examineFully, isOf } from './examine.ts';
import { sourceFrom } from './source.ts';

/** A flow's current version. It is a new object whenever it, or a flow that it calls, changes. */
export interface PublishedFlow {
  readonly id: string;
  readonly version: number;
  /** Whether its triggers fire. A person can run it either way. */
  readonly isActive: boolean;
  readonly source: FlowSource;
  /** With `document.triggers`. */
  readonly checked: CheckedFlow<ConfiguredBlock>;
}

/** Every published flow, in memory. A `flow` event follows each change. */
export interface PublishedFlows {
  get(id: string): PublishedFlow | undefined;
  all(): Iterable<PublishedFlow>;
  /** Unlike `get`, it also gives one that no longer passes its check. */
  current(id: string): Current | undefined;
}

/** A flow's current version, whether or not it still passes its check. */
export interface Current extends Examined, Pick<PublishedFlow, 'version' | 'isActive'> {}

type RegistryCore = Pick<Core, 'store' | 'events' | 'log'>;

/** `PublishedFlows` as the part that changes them sees it. */
export class FlowRegistry implements PublishedFlows {
  readonly #current = new Map<string, Current>();
  readonly #runnable = new Map<string, PublishedFlow>();
  /** Checks that a change under way has made already. */
  #expected: readonly Examined[] = [];

  constructor(private readonly core: RegistryCore) {}

  get(id: string): PublishedFlow | undefined {
    return this.#runnable.get(id);
  }

  all(): PublishedFlow[] {
    return [...this.#runnable.values()];
  }

  current(id: string): Current | undefined {
    return this.#current.get(id);
  }

  /** Every current version, with these in place of their own. */
  textsWith(given: FlowTexts): FlowTexts {
    const current = [...this.#current.values()].flatMap(({ texts }) => Object.entries(texts));
    return { ...Object.fromEntries(current), ...given };
  }

  /** The other flows that call any of these, at any depth. */
  callersOf(ids: readonly string[]): Current[] {
    return [...this.#current.values()].filter(
      ({ id, calls }) => !ids.includes(id) && ids.some((called) => calls.has(called)),
    );
  }

  /** Spares `reload` the checking of these, if it finds their texts in the store. */
  expect(flows: readonly Examined[]): void {
    this.#expected = flows;
  }

  /** Takes up what has changed in the store. All is in place before the first event. */
  async reload(): Promise<void> {
    const rows = await currentVersions(this.core.store.database);
    const texts = Object.fromEntries(rows.map(({ id, text }) => [id, text]));
    const changed: Current[] = [];
    for (const { id, version, is_active } of rows) {
      const isActive = is_active === 1;
      const before = this.#current.get(id);
      const holds = before !== undefined && isOf(texts, before);
      if (holds && before.version === version && before.isActive === isActive) continue;
      changed.push({ ...(holds ? before : this.#examine(id, texts)), version, isActive });
    }
    const gone = [...this.#current.keys()].filter((id) => !Object.hasOwn(texts, id));

    for (const flow of changed) this.#keep(flow);
    for (const id of gone) {
      this.#current.delete(id);
      this.#runnable.delete(id);
    }
    for (const id of [...changed.map(({ id }) => id), ...gone]) this.core.events.emit('flow', id);
  }

  #examine(id: string, texts: FlowTexts): Examined {
    const expected = this.#expected.find((flow) => flow.id === id && isOf(texts, flow));
    if (expected) return expected;
    const examined = examineFully(id, texts);
    if (!examined.checked) {
      this.core.log.error(
        { flow: id, problems: examined.problems.map(describeProblem) },
        'A published flow no longer passes its check. It will not run until it is published again, or the server starts with a plugin that it lacks.',
      );
    }
    return examined;
  }

  #keep(flow: Current): void {
    const { id, version, isActive, checked, texts } = flow;
    this.#current.set(id, flow);
    if (checked) {
      this.#runnable.set(id, { id, version, isActive, checked, source: sourceFrom(id, texts) });
    } else this.#runnable.delete(id);
  }
}

export async function loadPublishedFlows(core: RegistryCore): Promise<FlowRegistry> {
  const registry = new FlowRegistry(core);
  await registry.reload();
  return registry;
}
