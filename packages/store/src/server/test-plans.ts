import { CompiledQuery, type QueryId, SqliteQueryCompiler } from 'kysely';
import type { Database } from '../tables.ts';

/** The steps of SQLite's plan for each query that `work` makes. */
export async function queryPlansOf(
  database: Database,
  work: (watched: Database) => Promise<unknown>,
): Promise<string[]> {
  // Subqueries are built too, but only whole queries get a result.
  const built = new Map<QueryId, CompiledQuery>();
  const executed: CompiledQuery[] = [];
  await work(
    database.withPlugin({
      transformQuery({ node, queryId }) {
        built.set(queryId, new SqliteQueryCompiler().compileQuery(node, queryId));
        return node;
      },
      async transformResult({ result, queryId }) {
        const query = built.get(queryId);
        if (query) executed.push(query);
        return result;
      },
    }),
  );
  const steps: string[] = [];
  for (const { sql, parameters } of executed) {
    const explained = CompiledQuery.raw(`explain query plan ${sql}`, [...parameters]);
    const { rows } = await database.executeQuery<{ detail: string }>(explained);
    steps.push(...rows.map(({ detail }) => detail));
  }
  return steps;
}
