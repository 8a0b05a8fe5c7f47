import type { SharedDatabase } from '@millrace/store';
import { BULL_SCHEMA } from '@millrace/store/server/bull-jobs';
import type { PostgresPoolConfig } from 'bullmq';

/** BullMQ keeps its tables in a schema of their own, and makes them at the first start. */
export function bullConnection({ url }: SharedDatabase): PostgresPoolConfig {
  // One connection serves, and it is kept, as a full database might give no other to renew a lease.
  return { connectionString: url, schema: BULL_SCHEMA, migrate: true, min: 1, max: 1 };
}
