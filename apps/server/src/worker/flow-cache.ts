import { type CheckedFlow, checkFlow, FlowError } from '@millrace/flow';
import { availableBlocks } from '@millrace/host/blocks';
import type { ConfiguredBlock } from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import { publishedTexts, versionText } from '@millrace/store/server/flow-versions';
import { readStamps } from '@millrace/store/server/stamps';
import { sourceFrom } from '../flows/source.ts';

export type Flow = CheckedFlow<ConfiguredBlock>;

/** The published flows that a process has read and checked. */
export class FlowCache {
  #flows = new Map<string, Flow>();
  #stamp: string | undefined;

  constructor(private readonly store: SqlStore) {}

  /** A version of a flow, or else its current one, with the flows that it calls as they now are. */
  async checked(id: string, version?: number): Promise<Flow> {
    if (this.store.shared) await this.#forgetIfChanged();
    const key = `${id}@${version}`;
    // Taken now, so that what is read across a `forget` is forgotten too.
    const flows = this.#flows;
    const flow = flows.get(key) ?? checkFlow(await this.source(id, version), availableBlocks());
    flows.set(key, flow);
    return flow;
  }

  async source(id: string, version?: number) {
    const published = await publishedTexts(this.store.database);
    // A deleted flow keeps its versions, and one of its runs may have come back to the queue.
    if (!Object.hasOwn(published, id)) throw deleted();
    if (version === undefined) return sourceFrom(id, published);
    const text = await versionText(this.store.database, id, version);
    if (text === undefined) throw deleted();
    return sourceFrom(id, { ...published, [id]: text });
  }

  forget(): void {
    this.#flows = new Map();
  }

  /** Any server may have published, and word of that can be late or lost. */
  async #forgetIfChanged(): Promise<void> {
    const stamp = (await readStamps(this.store.database))('flows');
    if (stamp !== this.#stamp) this.forget();
    this.#stamp = stamp;
  }
}

function deleted(): FlowError {
  return new FlowError([{ message: 'The flow has been deleted.' }]);
}
