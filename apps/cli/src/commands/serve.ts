import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { type GlobalFlags, numberUpTo, origin, wholeNumber } from '../arguments.ts';

export const DEFAULT_PORT = 4000;

export interface WorkerFlags extends GlobalFlags {
  files: string;
  workers: number;
  workerMemory: number;
  parts?: number;
  drain: number;
  logLevel: string;
}

export interface ServeFlags extends WorkerFlags {
  port: number;
  host: string;
  publicUrl?: string;
  flows?: string;
  examples?: boolean;
  runs: boolean;
}

function workerOptions(): Option[] {
  return [
    new Option('--files <dir>', "the folder that flows' local paths stay inside").default('files'),
    new Option('--workers <number>', 'the processes that runs share')
      .argParser(wholeNumber(1, 256))
      .default(Math.min(8, Math.max(2, availableParallelism())), 'the cores, from 2 to 8'),
    new Option('--worker-memory <megabytes>', 'the heap of each')
      .argParser(wholeNumber(64, 1_000_000))
      .default(2048),
    new Option(
      '--parts <number>',
      'on PostgreSQL, the parts of split sources that it reads at once (default: 4)',
    ).argParser(wholeNumber(1, 64)),
    new Option('--drain <seconds>', 'how long a shutdown waits for runs')
      .argParser(numberUpTo(86_400))
      .default(25),
    new Option('--log-level <level>', 'the least that is logged')
      .choices(['debug', 'info', 'warn', 'error'])
      .default('info'),
  ];
}

function addWithVariables(command: Command, options: readonly Option[]): void {
  for (const option of options) {
    command.addOption(option.env(`MILLRACE_${option.name().toUpperCase().replaceAll('-', '_')}`));
  }
}

export function addServeCommands(program: Command, packageRoot: URL): void {
  const server = program.command('serve').description('serve the API, webhooks and schedules');
  addWithVariables(server, [
    new Option('--port <number>', 'the port; 0 picks a free one')
      .argParser(wholeNumber(0, 65_535))
      .default(DEFAULT_PORT),
    new Option('--host <address>', 'the address to listen on').default('127.0.0.1'),
    new Option('--public-url <url>', 'where people reach it, if behind a proxy').argParser(origin),
    new Option('--flows <dir>', "publish this folder's flows"),
    ...workerOptions(),
    new Option('--no-runs', 'on PostgreSQL, leave queued runs to "millrace worker"'),
  ]);
  server
    .addOption(
      new Option('--examples', 'publish the examples, and serve the sample CRM').conflicts('flows'),
    )
    .action(async () => {
      // Commander takes any value of a switch's variable for a yes.
      const isDenied =
        server.getOptionValueSource('runs') === 'env' &&
        /^(|0|false|no)$/i.test(process.env.MILLRACE_NO_RUNS ?? '');
      if (isDenied) server.setOptionValue('runs', true);
      const { serve } = await import('../serve.ts');
      await serve(server.optsWithGlobals<ServeFlags>(), program.version() ?? '', packageRoot);
    });

  const worker = program.command('worker').description("take runs from servers' PostgreSQL store");
  addWithVariables(worker, workerOptions());
  worker.action(async () => {
    const { work } = await import('../worker.ts');
    await work(worker.optsWithGlobals<WorkerFlags>(), program.version() ?? '');
  });

  program.command('server-worker', { hidden: true }).action(async () => {
    const { serveOrders } = await import('@millrace/server/worker/main');
    serveOrders();
  });
}
