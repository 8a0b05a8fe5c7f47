import { DataError, defineBlock, type Incremental, type Source, tableChoices } from '@millrace/kit';
import { filePathOf } from './file-path.ts';
import { type ReadSettings, readSettings } from './read-settings.ts';
import { SourceFiles } from './source-files.ts';
import { placeName, storageOf } from './storage.ts';

export const fileRead = defineBlock({
  type: 'file.read',
  kind: 'source',
  title: 'Read file',
  family: 'Files',
  icon: 'file-input',
  description:
    'Gives the records of CSV, Excel, JSON, Parquet, XML or text files, zipped or not, or whole files as attachments.',
  settings: readSettings,
  example: { path: 'exports/sales-*.csv', types: { quantity: 'integer', soldAt: 'datetime' } },
  choices: { typesTable: tableChoices('typesConnection') },
  traits: (settings) => ({
    incremental: incrementalOf(settings),
    split: settings.split && settings.connection ? { by: 'items' } : undefined,
  }),
  summary: ({ path, connection, as }) =>
    `Read ${placeName(path.source, connection)}${as === 'attachment' ? ' as attachments' : ''}`,
  async start(settings, context): Promise<Source> {
    const { BatchReader } = await import('./read/batch-reader.ts');
    const { declaredTypes } = await import('./read/declared-types.ts');
    const storage = await storageOf(settings.connection, context);
    const types = await declaredTypes(settings, context);
    const sourceFiles = new SourceFiles(storage);
    return {
      async *read(record, scope, options) {
        const { signal, readParts } = options;
        const reach = { storage, settings, context, signal };
        const share = scope.variable('part');
        if (share) {
          const { ShareReader } = await import('./read/share-reader.ts');
          return yield* new ShareReader(types, reach, options).pagesOfShare(share);
        }

        const path = await filePathOf(settings.path, record, scope);
        const { files, fingerprint } = await sourceFiles.find(path, { signal });
        if (files.length === 0) {
          const message = `No file ${path.glob ? 'matches' : 'is at'} ${path.text}.`;
          if (settings.allowMissing || settings.incremental === true) context.note(message);
          else throw new DataError(`${message} "allowMissing" permits that.`);
        }
        const batch = { files, fingerprint, isGlob: path.glob !== undefined };
        const reader = new BatchReader(batch, types, reach, options);
        if (!readParts || !settings.split) return yield* reader.pages();
        const { readInShares } = await import('./read/split-reader.ts');
        yield* readInShares(reader, settings.split.parts, readParts);
      },
      snapshot: () => sourceFiles.snapshot(),
      restore: (state) => sourceFiles.restore(state, context),
    };
  },
});

function incrementalOf(settings: ReadSettings): Incremental | undefined {
  const { incremental, path, entries, connection } = settings;
  if (!incremental) return undefined;
  const address = placeName(entries ? `${path.source}/${entries}` : path.source, connection);
  return incremental === true
    ? { by: 'version', address }
    : { ...incremental, by: 'field', address };
}
