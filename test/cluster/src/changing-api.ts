import type { IncomingMessage, ServerResponse } from 'node:http';
import { listenOnLoopback } from '@millrace/testing/storage';

const PAGE = 5;
const CHANGE_MILLISECONDS = 50;
/** One change in so many is to a record that was there already. */
const UPDATE_EVERY = 4;

export interface Item {
  id: number;
  /** Higher with each change of any record. */
  change: number;
}

/** Who asked for a page, as the flow's headers and the worker's own key tell. */
export interface Reader {
  flow: string;
  run: string;
  worker: string;
}

export interface HeldRead extends Reader {
  release(): void;
}

/** A list whose records keep changing, and which can hold a run in the middle of reading it. */
export async function startChangingApi() {
  const items = new Map<number, Item>();
  const reads: Reader[] = [];
  const holds = new Map<string, (held: HeldRead) => void>();
  let changes = 0;

  function change(): void {
    changes++;
    const id = changes % UPDATE_EVERY === 0 ? Math.ceil(items.size / 2) : items.size + 1;
    items.set(id, { id, change: changes });
  }

  function pageAfter(after: number) {
    const later = [...items.values()].filter((item) => item.change > after);
    const results = later.sort((one, other) => one.change - other.change).slice(0, PAGE);
    return { results, next: later.length > PAGE ? results.at(-1)?.change : null };
  }

  function answer({ url, headers }: IncomingMessage, response: ServerResponse): void {
    const query = new URL(url ?? '', 'http://localhost').searchParams;
    const reader = {
      flow: `${headers['x-flow']}`,
      run: `${headers['x-run']}`,
      worker: `${headers.authorization}`.replace('Bearer worker-', ''),
    };
    reads.push(reader);
    const release = () => {
      const page = pageAfter(Number(query.get('after') ?? Number(query.get('since')) - 1));
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(page));
    };
    // Past its first page, a run has records in hand.
    const hold = query.has('after') ? holds.get(reader.flow) : undefined;
    if (hold) {
      holds.delete(reader.flow);
      hold({ ...reader, release });
    } else release();
  }

  const server = await listenOnLoopback(answer);
  change();
  const changing = setInterval(change, CHANGE_MILLISECONDS);
  return {
    url: server.origin,
    items,
    reads,
    /** Resolves once a run of the flow is waiting for a page. */
    hold: (flow: string) => new Promise<HeldRead>((resolve) => holds.set(flow, resolve)),
    stopChanging: () => clearInterval(changing),
    async stop() {
      clearInterval(changing);
      await server.stop();
    },
  };
}
