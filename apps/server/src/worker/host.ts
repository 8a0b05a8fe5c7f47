import type { RunOptions } from '@millrace/engine';
import { openConnections } from '@millrace/host';
import { availableBlocks } from '@millrace/host/blocks';
import { steadyCatalog } from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import { SqlQueue } from '@millrace/store/server/queue';
import { storedBlockIds } from '../flows/block-ids.ts';
import { FlowCache } from './flow-cache.ts';
import type { Report, WorkerSetup } from './messages.ts';

/** What the work of one worker shares. */
export class WorkerHost {
  readonly queue: SqlQueue;
  readonly flows: FlowCache;

  constructor(
    readonly store: SqlStore,
    private readonly setup: WorkerSetup,
    readonly report: (report: Report) => void,
  ) {
    this.queue = new SqlQueue(store.database, store.presence);
    this.flows = new FlowCache(store);
  }

  async withOptions<T>(work: (options: RunOptions) => Promise<T>): Promise<T> {
    const { confinement } = this.setup;
    const connections = openConnections(this.store);
    const options = { blocks: availableBlocks(), store: this.store, connections, confinement };
    try {
      const blockIdsOf = (flow: string) => storedBlockIds(this.store.database, flow);
      const catalog = steadyCatalog(this.store.catalog);
      return await work({ ...options, blockIdsOf, catalog, directory: confinement.folder });
    } finally {
      await connections.close();
    }
  }
}
