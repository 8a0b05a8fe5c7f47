import { isAbsolute } from 'node:path';
import type { BlockContext, Source } from '@millrace/kit';
import { resumableOn } from './basis.ts';
import { bindSql, sqlOf } from './bound-sql.ts';
import type { QuerySettings } from './query.ts';

export async function start(settings: QuerySettings, context: BlockContext): Promise<Source> {
  const { incremental, parameters, file, split } = settings;
  const { directory, confinement } = context;
  const database = await context.connections.database(settings.connection);
  const text = await sqlOf(settings, context);
  const { sql, types, valuesFor } = await bindSql(text, 'query', settings, database, context);
  const filtersItself = [...(parameters?.values() ?? [])].some(({ uses }) =>
    uses.some(({ name }) => name === 'pointer'),
  );
  const followed = filtersItself ? undefined : incremental?.field.path;
  const location = database.addressOf(context);

  return {
    location,
    isTiedToProcess: file !== undefined || isAbsolute(location),
    ...resumableOn([location, sql]),
    async *read(record, scope, { signal }) {
      const values = await valuesFor(record, scope);
      const range = followed
        ? { column: followed, from: scope.variable('pointer'), until: scope.variable('until') }
        : undefined;
      const [from, until] = [scope.member('part', 'from'), scope.member('part', 'to')];
      const part = split && { column: split.field.path, from, until };
      const pages = database.query(
        { sql, types, values, range, part },
        { signal, directory, confinement },
      );
      let count = 0;
      for await (const records of pages) {
        const first = count + 1;
        count += records.length;
        yield { records, placeOf: (offset) => `${file ?? context.id}, row ${first + offset}` };
      }
    },
  };
}
