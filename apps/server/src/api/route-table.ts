import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { startServer } from '../server.ts';
import type { Settings } from '../settings.ts';
import { withOpenApi } from './openapi.ts';
import type { RouteDescription } from './route.ts';

/** Every route, for the reference. Routes close over services, so it starts an empty server. */
export async function routeTable(): Promise<RouteDescription[]> {
  const folder = await mkdtemp(join(tmpdir(), 'millrace-routes-'));
  const settings: Settings = {
    version: '',
    home: join(folder, 'home'),
    files: join(folder, 'files'),
    canvas: folder,
    examples: folder,
    host: '127.0.0.1',
    port: 0,
    workers: 0,
    workerMegabytes: 0,
    drainSeconds: 0,
    workerCommand: [''],
    environment: {},
  };
  try {
    const server = await startServer(settings, pino({ enabled: false }));
    await server.close();
    return withOpenApi(server.routes, settings.version);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
