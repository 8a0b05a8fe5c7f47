import type { SharedDatabase } from '@millrace/store';
import type { PostgresPoolConfig } from 'bullmq';

/** BullMQ keeps its tables in a schema of their own, and makes them at the first start. */
export function bullConnection({ url }: SharedDatabase): PostgresPoolConfig {
  return { connectionString: url, schema: 'millrace_queue', migrate: true, max: 2 };
}
