import type { Fields, Value } from '@millrace/kit';
import type { ProbedReply } from './probe.ts';

export interface FirstPage {
  /** The request, with `records` where the reply needs it. */
  settings: Fields;
  reply: ProbedReply;
  records: readonly Value[];
}

export interface Guess {
  paging: Fields;
  /** The cursor, offset or number that would fetch the second page. */
  second?: Value | undefined;
  /** The reply gives the whole address, so there is no name to confirm. */
  isStated?: boolean;
  /** Nothing in the request or the reply speaks for it. */
  isBlind?: boolean;
}
