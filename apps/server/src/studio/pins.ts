import { BlockIds, parseInOrder } from '@millrace/flow';
import { asList, stringifyJson, type Value } from '@millrace/kit';
import type { Database } from '@millrace/store';
import { addPin, dropPins, pinTotals, readPins } from '@millrace/store/server/pins';
import { ApiError } from '../api/api-error.ts';

const MEGABYTE = 2 ** 20;
const MOST_MEGABYTES_OF_A_PIN = 1;
const MOST_MEGABYTES_OF_A_FLOW = 8;
const MOST_PINS = 200;

export function pinnedRecords(json = '[]'): Value[] {
  return [...asList(parseInOrder(json))];
}

/** One flow's pinned samples. They are filed as pointers are, so a rename keeps them. */
export class Pins {
  readonly #ids: BlockIds;

  constructor(
    private readonly database: Database,
    private readonly flow: string,
    document: Value,
  ) {
    this.#ids = BlockIds.inDocument(document);
  }

  /** Each one's JSON, by the node's present id. */
  async read(): Promise<Map<string, string>> {
    const filed = await readPins(this.database, this.flow);
    const pins = new Map<string, string>();
    for (const [node, records] of filed) {
      const id = this.#ids.present(node);
      // One under the present id was made after the rename, and before the draft was saved.
      if (id === node || !filed.has(id)) pins.set(id, records);
    }
    return pins;
  }

  async put(node: string, given: Value[]): Promise<void> {
    const { flow } = this;
    const records = stringifyJson(given);
    const bytes = Buffer.byteLength(records);
    if (bytes > MOST_MEGABYTES_OF_A_PIN * MEGABYTE) {
      throw new ApiError(
        413,
        `A pin holds up to ${MOST_MEGABYTES_OF_A_PIN} MB. Pin fewer records.`,
      );
    }
    await this.database.transaction().execute(async (transaction) => {
      await dropPins(transaction, flow, this.#filedAs(node));
      const others = await pinTotals(transaction, flow);
      if (others.count >= MOST_PINS || others.bytes + bytes > MOST_MEGABYTES_OF_A_FLOW * MEGABYTE) {
        const limit = `${MOST_PINS} pins, of ${MOST_MEGABYTES_OF_A_FLOW} MB in all`;
        throw new ApiError(413, `A flow has up to ${limit}. Remove one first.`);
      }
      await addPin(transaction, { flow, node: this.#ids.kept(node), bytes, records });
    });
  }

  async remove(node: string): Promise<void> {
    const isFormerId = this.#ids.present(node) !== node;
    if (!isFormerId) await dropPins(this.database, this.flow, this.#filedAs(node));
  }

  #filedAs(node: string): string[] {
    return [node, this.#ids.kept(node)];
  }
}
