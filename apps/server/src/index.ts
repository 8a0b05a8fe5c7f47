export { jsonLog } from './json-log.ts';
export { type Server, startServer } from './server.ts';
export type { Settings } from './settings.ts';
