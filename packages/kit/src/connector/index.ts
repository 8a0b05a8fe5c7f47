/* All that a connector's blocks need when they are declared. Its calls load on demand. */
export type { Api, Call, Paging } from './api.ts';
export { crmBlocks } from './crm/blocks.ts';
export type * from './crm/crm.ts';
export { NotOffered } from './crm/not-offered.ts';
export { COMMON_COLUMNS, deletedRecord, liveRecordBuilder, pageOf } from './crm/records.ts';
export { crmListSettings } from './crm/settings.ts';
export { inTurn } from './in-turn.ts';
export { loadApi, withApi } from './load-api.ts';
export * from './settings.ts';
