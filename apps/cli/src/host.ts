import { resolve } from 'node:path';
import type { RunOptions } from '@millrace/engine';
import { builtInBlocks, openConnections } from '@millrace/host';
import type { Block } from '@millrace/kit';
import { openStore, type SqlStore } from '@millrace/store';

export interface HostOptions
  extends Omit<
    RunOptions,
    | 'blocks'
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
}

export async function withStore<T>(
  home: string,
  work: (store: SqlStore) => Promise<T>,
): Promise<T> {
  const store = await openStore(home);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Gives the engine the product's blocks, store and connections. */
export function withHost<T>(
  options: HostOptions,
  work: (hosted: RunOptions) => Promise<T>,
): Promise<T> {
  const home =
    options.home ?? (process.env.MILLRACE_HOME || resolve(options.directory ?? '.', '.millrace'));
  return withStore(home, async (store) => {
    const connections = openConnections(store);
    try {
      const blocks = [...builtInBlocks, ...(options.blocks ?? [])];
      return await work({ ...options, blocks, store, connections });
    } finally {
      connections.close();
    }
  });
}
