import pg from 'pg';
import { type SharedDatabase, STORE_SCHEMA } from '../shared-database.ts';
import { unescapeText } from '../stored-text.ts';

const CONNECT_MILLISECONDS = 10_000;
/** The pool closes a connection that has been idle for this long. */
const IDLE_MILLISECONDS = 10_000;
const LEASES_IN_AN_IDLE_TRANSACTION = 10;

/** Results come as SQLite gives them. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);
types.setTypeParser(pg.types.builtins.BOOL, (text) => Number(text === 't'));
types.setTypeParser(pg.types.builtins.TEXT, unescapeText);

export function clientConfig({ url }: SharedDatabase): pg.PoolConfig {
  return {
    connectionString: url,
    types,
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: IDLE_MILLISECONDS,
    connectionTimeoutMillis: CONNECT_MILLISECONDS,
    idleTimeoutMillis: IDLE_MILLISECONDS,
  };
}

export function leaseMillisecondsOf({ leaseSeconds }: SharedDatabase): number {
  return Math.round(leaseSeconds * 1000);
}

/** Followed by its process's holder, it is the `application_name` of a connection for queries. */
export const QUERIES_OF = 'millrace queries of ';

/** Sets all that the store relies on, whatever the defaults of the server, the database or the role. */
export function querySettings(shared: SharedDatabase, holder: string): string {
  const lease = leaseMillisecondsOf(shared);
  return setting({
    application_name: QUERIES_OF + holder,
    search_path: STORE_SCHEMA,
    // Each statement must see what was committed while its transaction waited for a turn.
    default_transaction_isolation: 'read committed',
    // These two clear up after a process that has vanished, where nobody waits for it.
    idle_session_timeout: IDLE_MILLISECONDS + 2 * lease,
    idle_in_transaction_session_timeout: LEASES_IN_AN_IDLE_TRANSACTION * lease,
    extra_float_digits: 3,
    // Queries are written for their indexes, and tables such as the staged ones fill and empty
    // faster than their statistics follow.
    enable_seqscan: 'off',
    jit: 'off',
  });
}

export function presenceSettings(shared: SharedDatabase): string {
  return setting({
    application_name: 'millrace presence',
    idle_session_timeout: leaseMillisecondsOf(shared),
  });
}

function setting(values: Record<string, string | number>): string {
  return Object.entries({ statement_timeout: 0, lock_timeout: 0, ...values })
    .map(([name, value]) => `set ${name} = ${pg.escapeLiteral(`${value}`)}`)
    .join('; ');
}
