export { jsonLog } from './json-log.ts';
export { type Server, startServer } from './server.ts';
export type { RunSettings, Settings } from './settings.ts';
