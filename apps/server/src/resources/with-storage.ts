import { realpath } from 'node:fs/promises';
import { openConnections } from '@millrace/host';
import {
  DataError,
  FatalError,
  FileChangedError,
  localDisk,
  MissingFileError,
  type Storage,
  type StorageCall,
} from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import type { Call } from '../api/route.ts';
import type { Services } from '../services.ts';
import type { SavedConnections } from './saved-connections.ts';

export type WithStorage = <T>(
  call: Call<unknown, { connection?: string | undefined }>,
  work: (storage: Storage, call: StorageCall) => Promise<T>,
) => Promise<T>;

/** Works on the files folder, or on a connection that the caller may use, until the caller leaves. */
export function storageOpener({ store, settings }: Services, saved: SavedConnections): WithStorage {
  async function filesFolder(): Promise<Storage> {
    const [folder, home] = await Promise.all([realpath(settings.files), realpath(settings.home)]);
    return localDisk(folder, { folder, except: [home] });
  }

  return async ({ caller, query: { connection }, response }, work) => {
    if (connection !== undefined) await saved.find(connection, caller, 'use');
    const connections = openConnections(store, settings.environment);
    const leaving = new AbortController();
    response.once('close', () => leaving.abort(new ApiError(400, 'The caller has left.')));
    try {
      const storage = await (connection ? connections.storage(connection) : filesFolder());
      return await work(storage, { signal: leaving.signal });
    } catch (error) {
      if (!(error instanceof DataError || error instanceof FatalError)) throw error;
      throw new ApiError(statusOf(error), connections.redact(error.message));
    } finally {
      await connections.close();
    }
  };
}

function statusOf(error: Error): number {
  if (error instanceof MissingFileError) return 404;
  if (error instanceof FileChangedError) return 409;
  return error instanceof DataError ? 400 : 422;
}
