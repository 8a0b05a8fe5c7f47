export { jsonLog } from './json-log.ts';
export { startServer } from './server.ts';
export type { RunSettings } from './settings.ts';
