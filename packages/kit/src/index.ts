export {
  closest,
  type Dictionary,
  type DictionaryField,
  type DictionaryPin,
  describeProblem,
  dictionaryPin,
  type FieldPath,
  IDENTIFIER,
  type Incremental,
  incrementalShape,
  itemSplitSetting,
  LONGEST_SECONDS,
  needsRecord,
  rangeSplitSetting,
  referenceName,
  schemaProblems,
  setting,
  suggest,
  type Traits,
  zoneMistake,
} from '@millrace/flow';
export * from '@millrace/formula';
export * from '@millrace/values';
export * as z from 'zod';
export * from './attachment.ts';
export * from './catalog.ts';
export * from './choices.ts';
export * from './connection.ts';
export * from './context.ts';
export * from './database.ts';
export * from './define-block.ts';
export { syncFolder } from './disk/entries.ts';
export * from './fence.ts';
export * from './http-connection.ts';
export * from './instances.ts';
export * from './ledger.ts';
export { localDisk } from './local-disk.ts';
export * from './locale-setting.ts';
export type * from './mail.ts';
export * from './outcome.ts';
export * from './pointer-control.ts';
export * from './reply.ts';
export * from './require-fields.ts';
export * from './setting-file.ts';
export * from './sign-in.ts';
export * from './stand-ins.ts';
export * from './storage.ts';
export * from './storage-rules.ts';
export type * from './store/index.ts';
export * from './table-settings.ts';
export { RunTimedOut } from './time-limit.ts';
export * from './token-keeper.ts';
export * from './transaction.ts';
