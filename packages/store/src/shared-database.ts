import { FatalError } from '@millrace/kit';

const DEFAULT_LEASE_SECONDS = 30;
const LONGEST_LEASE_SECONDS = 3600;

/** The store's tables keep apart from any others in the database. */
export const STORE_SCHEMA = 'millrace';

/** The PostgreSQL database that several machines keep one store in. */
export interface SharedDatabase {
  url: string;
  /** How long a process may be silent before its work is given to another. */
  leaseSeconds: number;
  /** `MILLRACE_KEY`. Without it, the home's key file must hold the key. */
  key?: string | undefined;
}

/** Gives nothing where the store is to be the embedded one. */
export function sharedDatabaseIn(
  environment: Readonly<Record<string, string | undefined>>,
): SharedDatabase | undefined {
  const url = environment.MILLRACE_DATABASE_URL?.trim();
  if (!url) return undefined;
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new FatalError('MILLRACE_DATABASE_URL must begin with postgres:// or postgresql://.');
  }
  const leaseSeconds = Number(environment.MILLRACE_LEASE_SECONDS || DEFAULT_LEASE_SECONDS);
  if (!(leaseSeconds >= 1 && leaseSeconds <= LONGEST_LEASE_SECONDS)) {
    throw new FatalError(
      `MILLRACE_LEASE_SECONDS must be a number from 1 to ${LONGEST_LEASE_SECONDS}.`,
    );
  }
  return { url, leaseSeconds, key: environment.MILLRACE_KEY };
}
