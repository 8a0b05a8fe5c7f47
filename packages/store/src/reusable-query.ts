import { CompiledQuery } from 'kysely';
import type { Database } from './tables.ts';

/**
 * For the few statements that every webhook call pays for, where building the query costs more
 * than running it. `build` must bind just its parameters, in order. Its text is kept for each
 * number of them. A process uses one kind of database, so one text serves.
 */
export function reusableQuery<Parameters extends readonly unknown[]>(
  build: (database: Database, parameters: Parameters) => CompiledQuery,
): (database: Database, parameters: Parameters) => Promise<unknown> {
  const queries = new Map<number, CompiledQuery>();
  return (database, parameters) => {
    const query =
      queries.get(parameters.length) ?? CompiledQuery.raw(build(database, parameters).sql);
    queries.set(parameters.length, query);
    return database.executeQuery({ ...query, parameters });
  };
}
