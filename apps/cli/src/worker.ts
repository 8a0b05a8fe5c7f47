import { WrongCall } from '@millrace/host';
import { jsonLog } from '@millrace/server/json-log';
import { sharedDatabaseIn } from '@millrace/store';
import type { WorkerFlags } from './commands/serve.ts';
import { firstSignal } from './first-signal.ts';
import { runSettings } from './run-settings.ts';

/** Resolves once the worker has stopped. People read standard error; the log is standard output. */
export async function work(flags: WorkerFlags, version: string): Promise<void> {
  const shared = sharedDatabaseIn(process.env);
  if (!shared) {
    throw new WrongCall(
      'A worker needs MILLRACE_DATABASE_URL, the PostgreSQL database that it shares with servers. On one machine, "millrace serve" runs flows itself.',
    );
  }
  const stopping = firstSignal();
  const settings = runSettings(flags, version);
  const log = jsonLog(flags.logLevel);
  const { startWorker } = await import('@millrace/server/cluster/worker/start-worker');
  const worker = await startWorker(settings, shared, log);
  log.info({ version }, 'The worker is ready.');
  console.error(`Millrace is taking runs, with flows' files in ${settings.files}`);

  await stopping;
  log.info('The worker is stopping.');
  await worker.close();
}
