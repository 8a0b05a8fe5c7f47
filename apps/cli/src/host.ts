import { resolve } from 'node:path';
import type { RunOptions } from '@millrace/engine';
import type { FlowSource } from '@millrace/flow';
import { blocksFor, loadAllBlocks, openConnections } from '@millrace/host';
import { type Block, type Catalog, steadyCatalog } from '@millrace/kit';
import { openStore, type SqlStore, sharedDatabaseIn } from '@millrace/store';

export interface HostOptions
  extends Omit<
    RunOptions,
    | 'blocks'
    | 'loadAllBlocks'
    | 'store'
    | 'connections'
    | 'replay'
    | 'served'
    | 'confinement'
    | 'records'
    | 'beforeEnd'
  > {
  /** Blocks of your own, made with `defineBlock`. One with a built-in's type replaces it. */
  blocks?: readonly Block[];
  /** Where state is kept. The default is `MILLRACE_HOME`, or else `.millrace` in `directory`. */
  home?: string;
  /** Keeps state in `home` even if `MILLRACE_DATABASE_URL` is set, as a test should. */
  embedded?: boolean;
  /** Where dictionaries and tables are looked for first. The default is the folder of the flow's file, or else `directory`. */
  catalogFolder?: string;
}

type StoreWork<T> = (store: SqlStore) => Promise<T>;

/** The store of `MILLRACE_DATABASE_URL`, or else the home's. */
export async function withStore<T>(home: string, work: StoreWork<T>): Promise<T> {
  return closeAfter(await openStore(home, sharedDatabaseIn(process.env)), work);
}

/** The home's store whatever the environment says, for work that must leave no trace elsewhere. */
export async function withEmbeddedStore<T>(home: string, work: StoreWork<T>): Promise<T> {
  return closeAfter(await openStore(home), work);
}

async function closeAfter<T>(store: SqlStore, work: StoreWork<T>): Promise<T> {
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Gives the engine the product's blocks, store and connections. */
export function withHost<T>(
  flow: FlowSource,
  options: HostOptions,
  work: (hosted: RunOptions) => Promise<T>,
): Promise<T> {
  const home =
    options.home ?? (process.env.MILLRACE_HOME || resolve(options.directory ?? '.', '.millrace'));
  return (options.embedded ? withEmbeddedStore : withStore)(home, async (store) => {
    const connections = openConnections(store);
    try {
      const blocks = [...(await blocksFor(flow)), ...(options.blocks ?? [])];
      const folder = options.catalogFolder ?? options.directory ?? '.';
      const catalog = steadyCatalog(options.catalog ?? catalogIn(folder, store));
      return await work({ ...options, catalog, blocks, loadAllBlocks, store, connections });
    } finally {
      connections.close();
    }
  });
}

/** Its code loads only for a flow that uses a dictionary or a table. */
function catalogIn(folder: string, store: SqlStore): Catalog {
  async function open(): Promise<Catalog> {
    const { FolderCatalog } = await import('@millrace/host/catalog/folder-catalog');
    return new FolderCatalog(folder, store.catalog);
  }
  return {
    dictionary: async (pin) => (await open()).dictionary(pin),
    reference: async (name) => (await open()).reference(name),
  };
}
