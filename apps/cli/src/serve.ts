import { fileURLToPath } from 'node:url';
import { WrongCall } from '@millrace/host';
import { messageOf } from '@millrace/kit';
import { startSampleApi } from '@millrace/sample-api';
import { jsonLog, startServer } from '@millrace/server';
import { sharedDatabaseIn } from '@millrace/store';
import type { ServeFlags } from './commands/serve.ts';
import { firstSignal } from './first-signal.ts';
import { runSettings } from './run-settings.ts';

/** The examples' default address for it. */
const SAMPLE_API_PORT = 4010;

/** Resolves once the server has stopped. People read standard error; the log is standard output. */
export async function serve(flags: ServeFlags, version: string, packageRoot: URL): Promise<void> {
  if (!flags.runs && !sharedDatabaseIn(process.env)) {
    throw new WrongCall(
      '--no-runs needs MILLRACE_DATABASE_URL: only this server can run what is in the embedded store.',
    );
  }
  const stopping = firstSignal();
  const { host, port, publicUrl, examples } = flags;
  const settings = runSettings(flags, version);
  const examplesFolder = fileURLToPath(new URL('examples', packageRoot));
  const server = await startServer(
    {
      ...settings,
      ...{ host, port, publicUrl },
      canvas: fileURLToPath(new URL('canvas', import.meta.url)),
      examples: examplesFolder,
      flows: examples ? examplesFolder : flags.flows,
      takesRuns: flags.runs,
    },
    jsonLog(flags.logLevel),
  );
  const sampleApi = examples ? await serveSampleApi() : undefined;

  server.services.log.info({ url: server.url, version }, 'The server is ready.');
  console.error(
    `Millrace is at ${publicUrl ?? server.url}, with flows' files in ${settings.files}`,
  );
  const link = server.services.access.setupLink();
  if (link)
    console.error(`To create the owner's account, open this link, which works once:\n  ${link}`);

  await stopping;
  server.services.log.info('The server is stopping.');
  await server.close();
  await sampleApi?.close();
}

async function serveSampleApi() {
  try {
    const api = await startSampleApi({ port: SAMPLE_API_PORT, rows: 5000 });
    console.error(`The sample CRM is at ${api.url}`);
    return api;
  } catch (error) {
    console.error(`The sample CRM did not start: ${messageOf(error)}`);
    return undefined;
  }
}
