import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from '../paths.ts';
import { callApi, inNewFolder, startMillrace, startProgram } from './programs.ts';

/** Times a mix of reads and writes, one after another, for as long as a first sync runs. */
export function timeApiDuringSync(
  rows: number,
): Promise<{ milliseconds: number[]; syncSeconds: number }> {
  return inNewFolder(async (folder) => {
    const api = await startProgram(folder, '/_stats', (port) => [
      process.execPath,
      CLI,
      'sample-api',
      '--port',
      port,
      '--rows',
      `${rows}`,
    ]);
    const server = await startMillrace(folder, 'sync');
    const milliseconds: number[] = [];
    async function call(method: string, path: string, body?: object) {
      const startedAt = performance.now();
      const reply = await callApi(server.url, method, path, body);
      milliseconds.push(performance.now() - startedAt);
      return reply;
    }

    try {
      const { id } = await call('POST', '/api/flows/sync/runs', { inputs: { api: api.url } });
      for (;;) {
        await call('GET', '/api/runs?flow=sync');
        await call('GET', '/api/flows');
        await call('PUT', '/api/flows/sync/tags', { tags: [`t${milliseconds.length}`] });
        const { endedAt, report, error } = await call('GET', `/api/runs/${id}`);
        if (endedAt && report?.blocks.file.out !== rows)
          throw new Error(`The sync went wrong: ${error}`);
        if (endedAt) return { milliseconds, syncSeconds: report.seconds };
        await sleep(20);
      }
    } finally {
      await Promise.all([server.stop(), api.stop()]);
    }
  });
}
