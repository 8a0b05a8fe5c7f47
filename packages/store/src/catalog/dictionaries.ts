import {
  type Dictionary,
  type DictionaryPin,
  dictionarySchema,
  fieldChanges,
  isBreaking,
  isSameDictionary,
} from '@millrace/flow';
import { now } from '../rows.ts';
import type { Database } from '../tables.ts';
import { besideRuns } from '../turns.ts';
import { type Author, CatalogConflict, refuseClashingName } from './author.ts';
import { listUses, refuseDeletionInUse, usersInWords } from './uses.ts';

export interface SavedDictionary extends Dictionary {
  savedAt: string;
  savedBy: string;
}

/** By name, and then newest first. */
export function listPins(database: Database): Promise<DictionaryPin[]> {
  return database
    .selectFrom('dictionary_versions')
    .select(['name', 'version'])
    .orderBy('name')
    .orderBy('version', 'desc')
    .execute();
}

/** Newest first. With `version`, only that one. */
export async function dictionaryVersions(
  database: Database,
  { name, version }: { name: string; version?: number },
): Promise<SavedDictionary[]> {
  const all = database
    .selectFrom('dictionary_versions')
    .selectAll()
    .where('name', '=', name)
    .orderBy('version', 'desc');
  const rows = await (version === undefined ? all : all.where('version', '=', version)).execute();
  return rows.map(({ content, saved_at, saved_by }) => ({
    ...dictionarySchema.parse(JSON.parse(content)),
    savedAt: saved_at,
    savedBy: saved_by,
  }));
}

/** The newest version of each dictionary, by name, with the numbers of all of its versions. */
export async function listDictionaries(database: Database) {
  const numbers = new Map<string, number[]>();
  for (const { name, version } of await listPins(database)) {
    numbers.set(name, [...(numbers.get(name) ?? []), version]);
  }
  const listed: (SavedDictionary & { versions: number[] })[] = [];
  for (const [name, versions] of numbers) {
    const [newest] = await dictionaryVersions(database, { name, version: versions[0] });
    if (newest) listed.push({ ...newest, versions });
  }
  return listed;
}

/** Saves those of these versions that are new: all of them, or none. Gives their numbers. */
export function addDictionaryVersions(
  database: Database,
  versions: readonly Dictionary[],
  author: Author,
): Promise<number[]> {
  return besideRuns(database, async (transaction) => {
    const added: number[] = [];
    for (const dictionary of versions.toSorted((one, other) => one.version - other.version)) {
      if (await addVersion(transaction, dictionary, author)) added.push(dictionary.version);
    }
    return added;
  });
}

async function addVersion(transaction: Database, dictionary: Dictionary, author: Author) {
  const { name, version } = dictionary;
  const pins = await listPins(transaction);
  const [saved] = await dictionaryVersions(transaction, dictionary);
  if (saved) {
    if (isSameDictionary(saved, dictionary)) return false;
    const newest = pins.find((pin) => pin.name === name)?.version ?? version;
    throw new CatalogConflict(
      `The dictionary "${name}" already has a different version ${version}, and a version never changes. Save this as version ${newest + 1}.`,
    );
  }
  refuseClashingName(
    name,
    pins.map((pin) => pin.name),
  );
  await refuseBreaking(transaction, dictionary, author);
  const row = { name, version, saved_at: now(), saved_by: author.name };
  await transaction
    .insertInto('dictionary_versions')
    .values({ ...row, content: JSON.stringify(dictionary) })
    .execute();
  return true;
}

/** A flow loads every field of the version that it pins. */
async function refuseBreaking(transaction: Database, next: Dictionary, author: Author) {
  const { name, version } = next;
  const uses = await listUses(transaction, 'dictionary', name);
  const reasons = (await dictionaryVersions(transaction, { name })).flatMap((pinned) => {
    const users = uses.filter((use) => use.version === pinned.version);
    if (users.length === 0 || pinned.version > version) return [];
    return fieldChanges(pinned.fields, next.fields)
      .filter(isBreaking)
      .map(
        ({ words }) =>
          `Version ${version} of "${name}" ${words}, which is loaded by ${usersInWords(users, author)}.`,
      );
  });
  if (reasons.length === 0) return;
  const advice = 'Keep such a field as it is and add another, or start a dictionary of a new name.';
  throw new CatalogConflict([...new Set(reasons), advice].join('\n'));
}

/** Says whether there was one. */
export function removeDictionary(database: Database, name: string, author: Author) {
  return besideRuns(database, async (transaction) => {
    await refuseDeletionInUse(transaction, 'dictionary', name, author);
    const removal = transaction.deleteFrom('dictionary_versions').where('name', '=', name);
    return (await removal.executeTakeFirstOrThrow()).numDeletedRows > 0;
  });
}
