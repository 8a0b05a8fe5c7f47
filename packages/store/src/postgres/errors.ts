import { codeOf, messageOf } from '@millrace/kit';
import pg from 'pg';

/* The codes are those of PostgreSQL's manual, in the appendix "PostgreSQL Error Codes". */

export const LOCK_NOT_AVAILABLE = '55P03';
export const INSUFFICIENT_PRIVILEGE = '42501';
/** What a prepared statement gives once a migration has changed the columns of its result. */
export const FEATURE_NOT_SUPPORTED = '0A000';
const PROGRAM_LIMIT_EXCEEDED = '54000';
/** A connection's exception, too many connections, a shutdown or start, an idle transaction. */
const ENDS_CONNECTION = /^(08|53300|57P0|25P03)/;

/** PostgreSQL could not be reached, or the connection broke. A write may or may not have been made. */
export class ConnectionLostError extends Error {
  override name = 'ConnectionLostError';

  /** It keeps no `cause`, since pg hangs the whole client on some errors. */
  constructor(cause: unknown) {
    // Node gives no message where it tried several addresses of a name.
    super(`PostgreSQL cannot be reached: ${messageOf(cause) || codeOf(cause)}`);
  }
}

/** Whether the server refused something, and would refuse it again on a new connection. */
export function isRefusal(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !ENDS_CONNECTION.test(codeOf(error));
}

/** Rewords the error in place, since Kysely marks the very object that ended a transaction. */
export function explained(error: unknown): unknown {
  if (error instanceof pg.DatabaseError && error.code === PROGRAM_LIMIT_EXCEEDED) {
    error.message = `A name or an id is too long for the store, so shorten it: ${error.message}`;
  }
  return error;
}
