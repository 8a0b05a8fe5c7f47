import { crc32 } from 'node:zlib';
import type { Turn } from '../turns.ts';

/*
 * Turns are advisory locks, which all take in one order: the gate, then flows, then the store.
 * Whoever waits for the store's lock holds up all who come after. So those who wait for the gate
 * or for a flow have not yet asked for it, and a plain transaction waits for it only briefly.
 */

/** "Mill" in ASCII, to keep clear of other programs' locks in the same database. */
const STORE_LOCKS = 0x4d69_6c6c;
const FLOW_LOCKS = STORE_LOCKS + 1;

const TAKE_GATE = `select pg_advisory_xact_lock(${STORE_LOCKS}, 1)`;
const TAKE_STORE = `select pg_advisory_xact_lock(${STORE_LOCKS}, 2)`;
const SHARE_STORE = `select pg_advisory_xact_lock_shared(${STORE_LOCKS}, 2)`;

/**
 * Begins a transaction in one round trip. One that runs alone fails with `LOCK_NOT_AVAILABLE` if
 * the turns under way outlast `patience`, in milliseconds.
 */
export function beginning(turn: Turn, patience: number): string {
  return ['begin', ...locksOf(turn, patience)].join('; ');
}

export const BEGIN_LONE_WRITE = `begin; ${SHARE_STORE}`;

function locksOf(turn: Turn, patience: number): string[] {
  if (turn === 'besideRuns') return [TAKE_GATE];
  if (turn === 'alone') {
    const waitAtMost = (milliseconds: number) => `set local lock_timeout = ${milliseconds}`;
    return [TAKE_GATE, waitAtMost(patience), TAKE_STORE, waitAtMost(0)];
  }
  const numbers = new Set(turn.flows.map((flow) => crc32(flow) >>> 1));
  const inOrder = [...numbers].sort((one, other) => one - other);
  return [
    ...inOrder.map((number) => `select pg_advisory_xact_lock(${FLOW_LOCKS}, ${number})`),
    SHARE_STORE,
  ];
}
