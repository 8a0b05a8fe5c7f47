import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  type FileInfo,
  HIDDEN_PREFIX,
  MissingFileError,
  type Storage,
  type StorageCall,
  z,
} from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { sendAsFile } from '../api/download.ts';
import { defineRoute, type Route } from '../api/route.ts';
import type { Core } from '../services.ts';
import type { Uploads } from './uploads.ts';
import type { WithStorage } from './with-storage.ts';

/** Files belong to no one flow. An editor could reach them all with a flow; nobody else can. */
const common = { group: 'Files', role: 'editor' } as const;

const anyPath = z
  .string()
  .refine((path) => !/\p{Cc}/u.test(path), 'A path holds no control character.')
  .refine((path) => !path.includes(HIDDEN_PREFIX), `Names with "${HIDDEN_PREFIX}" are reserved.`);

const connection = z
  .string()
  .min(1)
  .optional()
  .describe("A storage connection. Without it, the server's files folder.");

const oneFile = z.strictObject({ path: anyPath.min(1), connection });

const fileSchema = z.object({
  path: z.string(),
  size: z.number(),
  modifiedAt: z.string(),
  version: z.string(),
});

const notice = z.string().optional().describe('Where other machines may not see the same files.');

const OWN_FOLDER_NOTICE =
  'This is the files folder of the server that answered. Other servers and workers see these files only if they mount the same folder. Otherwise use a storage connection.';

async function existing(storage: Storage, path: string, call: StorageCall): Promise<FileInfo> {
  const file = await storage.stat(path, call);
  if (!file) throw new MissingFileError('find', path);
  return file;
}

export function fileRoutes({ store }: Core, withStorage: WithStorage, uploads: Uploads): Route[] {
  function noticeOn({ connection }: { connection?: string | undefined }) {
    return store.shared && connection === undefined ? { notice: OWN_FOLDER_NOTICE } : {};
  }

  return [
    defineRoute({
      ...common,
      method: 'get',
      path: '/api/files',
      summary: 'List the files in a folder',
      query: z.strictObject({
        folder: anyPath.default(''),
        connection,
        recursive: z.stringbool().default(true).describe('Also those in its folders.'),
        limit: z.coerce.number().int().min(1).max(10_000).default(1000),
      }),
      reply: z.object({ files: z.array(fileSchema), hasMore: z.boolean(), notice }),
      handle: (call) =>
        withStorage(call, async (storage, { signal }) => {
          const { folder, recursive, limit } = call.query;
          const found: FileInfo[] = [];
          for await (const file of storage.list(folder, { signal, recursive })) {
            if (found.push(file) > limit) break;
          }
          const files = found.slice(0, limit).sort((a, b) => (a.path < b.path ? -1 : 1));
          return { files, hasMore: found.length > limit, ...noticeOn(call.query) };
        }),
    }),

    defineRoute({
      ...common,
      method: 'get',
      path: '/api/files/content',
      summary: 'Download a file',
      audit: 'file.download',
      query: oneFile,
      handle: (call) =>
        withStorage(call, async (storage, { signal }) => {
          const { query, response, audit } = call;
          const { path, size, version } = await existing(storage, query.path, { signal });
          sendAsFile(response, posix.basename(path)).set('content-length', `${size}`);
          audit(placeOf(query));
          await pipeline(storage.read(path, { signal, version }), response);
        }),
    }),

    defineRoute({
      ...common,
      method: 'put',
      path: '/api/files/content',
      summary: "Upload the request's body as a file, which appears whole or not at all",
      audit: 'file.upload',
      query: oneFile.extend({ overwrite: z.stringbool().default(false) }),
      reply: fileSchema.extend({ notice }),
      handle: (call) =>
        withStorage(call, async (storage, storageCall) => {
          const { query, request, audit } = call;
          if ((await storage.stat(query.path, storageCall)) && !query.overwrite) {
            throw new ApiError(
              409,
              `There is a file at ${query.path}. "overwrite=true" replaces it.`,
            );
          }
          await uploads.receive(request, storage, query, storageCall);
          audit(placeOf(query));
          return { ...(await existing(storage, query.path, storageCall)), ...noticeOn(query) };
        }),
    }),

    defineRoute({
      ...common,
      method: 'delete',
      path: '/api/files/content',
      summary: 'Delete a file',
      audit: 'file.delete',
      query: oneFile,
      handle: (call) =>
        withStorage(call, async (storage, storageCall) => {
          const { path } = await existing(storage, call.query.path, storageCall);
          await storage.remove(path, storageCall);
          call.audit(placeOf(call.query));
        }),
    }),
  ];
}

function placeOf({ path, connection }: z.output<typeof oneFile>): Record<string, string> {
  return { file: path, ...(connection && { connection }) };
}
