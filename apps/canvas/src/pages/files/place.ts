import { urlOf } from '../../api/client.ts';

/** A folder, of the server's own files or of a storage connection. */
export interface Place {
  connection: string | undefined;
  /** With no slash at either end. The top is `''`. */
  folder: string;
}

export function hrefOf({ connection, folder }: Place): string {
  const query = new URLSearchParams({
    ...(connection && { connection }),
    ...(folder && { folder }),
  });
  return query.size > 0 ? `/files?${query}` : '/files';
}

export function pathIn(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function downloadUrlOf(path: string, connection: string | undefined): string {
  return urlOf('GET /api/files/content', { query: { path, connection } });
}
