import type { Database } from '../tables.ts';
import type { FlowVersionRow } from './flow-tables.ts';

export type VersionSummary = Pick<FlowVersionRow, 'version' | 'published_at' | 'published_by'>;

export function findVersion(
  database: Database,
  flow: string,
  version: number,
): Promise<FlowVersionRow | undefined> {
  return database
    .selectFrom('flow_versions')
    .selectAll()
    .where('flow', '=', flow)
    .where('version', '=', version)
    .executeTakeFirst();
}

/** As it was written, so read it with `parseFlowText`. A deleted flow keeps its versions. */
export async function versionText(
  database: Database,
  flow: string,
  version: number,
): Promise<string | undefined> {
  return (await findVersion(database, flow, version))?.text;
}

export function currentVersions(database: Database) {
  return database
    .selectFrom('flows')
    .innerJoin('flow_versions', (join) =>
      join
        .onRef('flow_versions.flow', '=', 'flows.id')
        .onRef('flow_versions.version', '=', 'flows.version'),
    )
    .select(['flows.id', 'flows.is_active', 'flow_versions.version', 'flow_versions.text'])
    .orderBy('flows.id')
    .execute();
}

/** The current version of every published flow, by id. */
export async function publishedTexts(database: Database): Promise<Record<string, string>> {
  return Object.fromEntries((await currentVersions(database)).map(({ id, text }) => [id, text]));
}

/** Newest first. */
export function listVersions(
  database: Database,
  flow: string,
  { limit, before }: { limit: number; before?: number | undefined },
): Promise<VersionSummary[]> {
  const newest = database
    .selectFrom('flow_versions')
    .select(['version', 'published_at', 'published_by'])
    .where('flow', '=', flow)
    .orderBy('version', 'desc')
    .limit(limit);
  return (before === undefined ? newest : newest.where('version', '<', before)).execute();
}

/** Gives the new version's number. */
export async function addVersion(
  transaction: Database,
  row: Omit<FlowVersionRow, 'version'>,
): Promise<number> {
  const [last] = await listVersions(transaction, row.flow, { limit: 1 });
  const version = (last?.version ?? 0) + 1;
  await transaction
    .insertInto('flow_versions')
    .values({ ...row, version })
    .execute();
  return version;
}
