import { randomUUID } from 'node:crypto';
import {
  type BlockContext,
  type Services,
  type StageRequest,
  type Storage,
  setting,
  type Value,
  z,
} from '@millrace/kit';
import pMap from 'p-map';
import { storageOf } from './storage.ts';

const FILES_AT_ONCE = 4;

const leftoverSchema = z.object({
  connection: z.string().nullable(),
  files: z.array(z.object({ path: z.string(), id: z.string() })),
});

const stagedSchema = z.object({
  connection: z.string().nullable(),
  files: z.array(setting.literal()),
  /** Removed once every file is in place, and only while they are still this version. */
  removals: z.array(z.object({ path: z.string(), version: z.string() })),
});

export type StagedFiles = z.output<typeof stagedSchema>;

/** Works on a few files at once. After a failure it starts no more, and waits for the others. */
export async function forEachFile<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  const start = (item: Item) => {
    const result = work(item);
    started.push(result);
    return result;
  };
  return pMap(items, start, { concurrency: FILES_AT_ONCE }).finally(() =>
    Promise.allSettled(started),
  );
}

/** Uploads files out of sight, after telling the engine what it may have to clear up. */
export async function stageFiles(
  connection: string | undefined,
  storage: Storage,
  files: readonly Omit<StageRequest, 'id'>[],
  context: BlockContext,
): Promise<{ staged: Value[]; markPublished?: () => void }> {
  if (files.length === 0) return { staged: [] };
  const requests = files.map((file) => ({ ...file, id: randomUUID() }));
  const markPublished = await context.willStage({
    connection: connection ?? null,
    files: requests.map(({ path, id }) => ({ path, id })),
  });
  const staged = await forEachFile(requests, (request) => storage.stage(request, context));
  return { staged, markPublished };
}

export async function publishFiles(staged: Value, services: Services): Promise<void> {
  const { connection, files, removals } = stagedSchema.parse(staged);
  const storage = await storageOf(connection, services);
  const { signal, checkFence } = services;
  await forEachFile(files, (file) => storage.publish(file, services));
  await forEachFile(removals, ({ path, version }) =>
    storage.remove(path, { signal, checkFence, version }),
  );
}

export async function discardFiles(leftover: Value, services: Services): Promise<void> {
  const { connection, files } = leftoverSchema.parse(leftover);
  const storage = await storageOf(connection, services);
  await forEachFile(files, (file) => storage.discard(file, services));
}
