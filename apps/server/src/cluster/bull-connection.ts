import type { SharedDatabase } from '@millrace/store';
import type { PostgresPoolConfig } from 'bullmq';

/** BullMQ keeps its tables in a schema of their own, and makes them at the first start. */
export function bullConnection({ url }: SharedDatabase): PostgresPoolConfig {
  // One connection serves, and it is kept, as a full database might give no other to renew a lease.
  return { connectionString: url, schema: 'millrace_queue', migrate: true, min: 1, max: 1 };
}
