import { flowJsonSchema } from '@millrace/flow';
import { loadAllBlocks } from '@millrace/host';
import type { Command } from 'commander';
import { type GlobalFlags, numberUpTo } from './arguments.ts';
import { createBareProgram } from './bare-program.ts';
import { addCatalogCommands } from './catalog/commands.ts';
import { addBackupCommands } from './commands/backup.ts';
import { checkCommand } from './commands/check.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addMigrateCommand } from './commands/migrate.ts';
import { addNewCommands } from './commands/new.ts';
import { addPointersCommands } from './commands/pointers.ts';
import { addSyncCommands } from './commands/push-pull.ts';
import { addRejectsCommands } from './commands/rejects.ts';
import { addRunCommand } from './commands/run.ts';
import { addRunsCommands } from './commands/runs.ts';
import { addServeCommands } from './commands/serve.ts';
import { addTestCommand } from './commands/test.ts';
import { addUserCommands } from './commands/users.ts';
import { addConnectionCommands } from './connections/commands.ts';

/** Commands put their result in `process.exitCode`; a wrong call throws a `CommanderError`. */
export function createProgram(version: string, packageRoot: URL): Command {
  const program = createBareProgram(version);
  addServeCommands(program, packageRoot);
  addRunCommand(program);

  program
    .command('check')
    .description('list every mistake in flows, without running them')
    .argument('<flows...>', '.flow.json files')
    .action(async (flows: string[], _flags, command: Command) => {
      process.exitCode = await checkCommand(flows, command.optsWithGlobals<GlobalFlags>().home);
    });

  addTestCommand(program);
  addRunsCommands(program);
  addPointersCommands(program);
  addRejectsCommands(program);
  addConnectionCommands(program);
  addCatalogCommands(program);
  addSyncCommands(program);
  addUserCommands(program);
  addBackupCommands(program);
  addMigrateCommand(program);
  addNewCommands(program, packageRoot);

  program
    .command('schema')
    .description('print the JSON Schema of a flow file')
    .action(async () =>
      console.log(JSON.stringify(flowJsonSchema(await loadAllBlocks()), null, 2)),
    );

  addDemoCommand(program, packageRoot);

  program
    .command('sample-api')
    .description('serve the sample CRM on this machine, to try flows against')
    .option('--port <number>', 'the port; 0 picks a free one', numberUpTo(65_535), 4010)
    .option('--rows <number>', 'how many companies it has', numberUpTo(10_000_000), 5000)
    .action(async (options: { port: number; rows: number }) => {
      const { startSampleApi } = await import('@millrace/sample-api');
      console.log((await startSampleApi(options)).url);
    });

  return program;
}
