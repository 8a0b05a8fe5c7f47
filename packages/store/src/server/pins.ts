import type { Database, Tables } from '../tables.ts';

export type PinRow = Tables['pins'];

/** The JSON of each of a flow's pins, by the id that it is filed under. */
export async function readPins(database: Database, flow: string): Promise<Map<string, string>> {
  const rows = await database
    .selectFrom('pins')
    .select(['node', 'records'])
    .where('flow', '=', flow)
    .orderBy('node')
    .execute();
  return new Map(rows.map(({ node, records }) => [node, records]));
}

export async function pinTotals(database: Database, flow: string) {
  const { count, bytes } = await database
    .selectFrom('pins')
    .select(({ fn }) => [fn.countAll().as('count'), fn.sum('bytes').as('bytes')])
    .where('flow', '=', flow)
    .executeTakeFirstOrThrow();
  return { count: Number(count), bytes: Number(bytes) };
}

export async function addPin(database: Database, pin: PinRow): Promise<void> {
  await database.insertInto('pins').values(pin).execute();
}

/** Without `nodes`, all of the flow's. */
export async function dropPins(
  database: Database,
  flow: string,
  nodes?: readonly string[],
): Promise<void> {
  const ofFlow = database.deleteFrom('pins').where('flow', '=', flow);
  await (nodes ? ofFlow.where('node', 'in', nodes) : ofFlow).execute();
}
