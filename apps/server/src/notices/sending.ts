import type { Notice } from './notice.ts';

export const SEND_SECONDS = 20;

export interface Sending {
  /** The same on each try, so that a receiver can drop a repeat. */
  id: string;
  notice: Notice;
  /** When the notice arose, in Unix milliseconds. */
  at: number;
  signal: AbortSignal;
}

/** The recipient has turned this notice down, and would do so again. */
export class RefusedNotice extends Error {}
