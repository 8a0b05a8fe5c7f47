import { looseName, type TypeOptions } from '@millrace/formats';
import { type BlockContext, FatalError, getField, isFields, type Value } from '@millrace/kit';
import type { ReadSettings } from '../read-settings.ts';

/** The stated `types`, and those of `typesTable` for its other columns. */
export async function declaredTypes(
  { types, typesTable, typesConnection }: ReadSettings,
  context: BlockContext,
): Promise<TypeOptions['types']> {
  if (typesTable === undefined || typesConnection === undefined) return types;
  const database = await context.connections.database(typesConnection);
  const columns = await database.columnsOf(typesTable, context);
  if (!columns) {
    throw new FatalError(
      `"typesTable" names the table "${typesTable}", which is not in "${typesConnection}".`,
    );
  }
  const declared = new Map(types);
  const stated = new Set([...declared.keys()].map(looseName));
  for (const { name, type } of columns) {
    if (type !== undefined && !stated.has(looseName(name))) declared.set(name, type);
  }
  return declared;
}

/** Whether a name in `types` finds anything in a record. */
export function hasFieldAt(value: Value | undefined, path: string): boolean {
  if (Array.isArray(value)) return value.some((item) => hasFieldAt(item, path));
  if (!isFields(value)) return false;
  if (getField(value, path) !== undefined) return true;
  const dot = path.indexOf('.');
  return dot !== -1 && hasFieldAt(getField(value, path.slice(0, dot)), path.slice(dot + 1));
}
