import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { type RunFlags, runCommand } from './run.ts';

/** `packageRoot` is where the examples were installed. */
export function addDemoCommand(program: Command, packageRoot: URL): void {
  program
    .command('demo')
    .description('run an example flow against the sample CRM, into out/companies.csv')
    .action(async (_flags, command: Command) => {
      process.exitCode = await demoCommand(packageRoot, command.optsWithGlobals<RunFlags>());
    });
}

async function demoCommand(packageRoot: URL, flags: RunFlags): Promise<number> {
  const flow = fileURLToPath(new URL('examples/companies-to-csv.flow.json', packageRoot));
  const { startSampleApi } = await import('@millrace/sample-api');
  const api = await startSampleApi({ rows: 5000 });
  try {
    console.log(`Running ${relative('.', flow)} against the sample CRM at ${api.url}\n`);
    return await runCommand(flow, { ...flags, input: [['api', api.url]] });
  } finally {
    await api.close();
  }
}
