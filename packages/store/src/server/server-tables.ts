/* What servers that share a store must agree on. Times are Unix milliseconds. */

/** What servers keep a copy of in memory. */
export type Topic = 'flows' | 'grants' | 'webhook secrets' | 'captures';

export interface ServerTables {
  /** `stamp` is random, so that none comes back after a restore. */
  stamps: { topic: Topic; stamp: string };
  /** Work that one server is doing. `turn` tells its holder's spells of that work apart. */
  chores: { name: string; holder: string; turn: string };
  memos: { kind: string; key: string; size: number; expires_at: number; value: string };
  /** From `renewed_at`, a row says nothing: the whole allowance is there again. */
  allowances: { key: string; used: number; renewed_at: number };
}
