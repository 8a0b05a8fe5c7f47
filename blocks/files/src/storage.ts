import { localDisk, type MaybePromise, type Services, type Storage, z } from '@millrace/kit';

export const connectionSetting = z
  .string()
  .min(1)
  .optional()
  .describe('The name of a storage connection, such as an S3 bucket. Without it, the local disk.')
  .meta({
    hint: 'Where the files are, such as an S3 bucket.',
    editor: 'connection',
    gives: 'storage',
    placeholder: 'The local disk',
  });

export function storageOf(
  connection: string | null | undefined,
  { connections, directory, confinement }: Services,
): MaybePromise<Storage> {
  return connection ? connections.storage(connection) : localDisk(directory, confinement);
}

/** A path and its connection, for a message. */
export function placeName(path: string, connection: string | undefined): string {
  return connection === undefined ? path : `${path} on "${connection}"`;
}
