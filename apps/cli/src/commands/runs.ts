import { type Findings, flowIdOf, readReport, shortIdOf } from '@millrace/engine';
import { WrongCall } from '@millrace/host';
import { cutShort, excerpt, stringifyJson, toValue } from '@millrace/kit';
import type { RunRecord, SqlStore } from '@millrace/store';
import type { Command } from 'commander';
import { type GlobalFlags, numberUpTo } from '../arguments.ts';
import { withStore } from '../host.ts';
import { failureLines, runReport, statusLine } from '../run-report.ts';
import { colors, printable, table } from '../terminal.ts';

interface Flags extends GlobalFlags {
  limit: number;
  json?: boolean;
}

export function addRunsCommands(program: Command): void {
  const runs = program.command('runs').description('list and show earlier runs');
  runs
    .command('list', { isDefault: true })
    .description('list runs, newest first')
    .argument('[flow]', "only this flow's", flowIdOf)
    .option('--limit <number>', 'how many', numberUpTo(1_000_000), 20)
    .option('--json', 'print them as JSON')
    .action((flow: string | undefined, _flags, command: Command) => {
      const { home, limit, json } = command.optsWithGlobals<Flags>();
      return withStore(home, async (store) => {
        const found = await store.runs.list({ flow, limit: Math.floor(limit) });
        if (json) console.log(stringifyJson(found.map(({ report: _report, ...run }) => run)));
        else
          console.log(found.length === 0 ? 'There are no runs yet.' : listLines(found).join('\n'));
      });
    });

  runs
    .command('show')
    .description("show a run's report")
    .argument('<id>', 'its id, or the start or end of it')
    .option('--json', 'print it as JSON')
    .action((id: string, _flags, command: Command) => {
      const { home, json } = command.optsWithGlobals<Flags>();
      return withStore(home, async (store) => {
        const { report: text, ...run } = await findRun(store, id);
        const report = text === null ? null : readReport(text);
        console.log(
          json ? stringifyJson(toValue({ ...report, ...run })) : showLines(run, report).join('\n'),
        );
      });
    });
}

export async function findRun(store: SqlStore, idPart: string): Promise<RunRecord> {
  const [run, other] = await store.runs.list({ idPart, limit: 2 });
  if (!run) throw new WrongCall(`There is no run "${idPart}". "millrace runs" lists them.`);
  if (other) throw new WrongCall(`More than one run matches "${idPart}". Give more of the id.`);
  return run;
}

function listLines(runs: readonly RunRecord[]): string[] {
  const rows = runs.map(({ id, flow, status, mode, trigger, startedAt, endedAt, error }) => [
    shortIdOf(id),
    printable(flow),
    status,
    trigger === 'manual' ? mode : trigger,
    `${startedAt.slice(0, 19)}Z`,
    endedAt === null ? '' : ((Date.parse(endedAt) - Date.parse(startedAt)) / 1000).toFixed(2),
    cutShort(printable(error ?? ''), 70),
  ]);
  return table(['Run', 'Flow', 'Status', 'Kind', 'Started', 'Seconds', ''], rows, [5]);
}

function showLines(run: Omit<RunRecord, 'report'>, report: Findings | null): string[] {
  const heading = [
    printable(
      `Run ${run.id} of "${run.flow}": ${run.mode}, ${run.trigger}, started ${run.startedAt}`,
    ),
    printable(`Inputs: ${excerpt(run.inputs, 500)}`),
    '',
  ];
  if (!report)
    return [...heading, run.error === null ? `It is ${run.status}.` : colors.red(run.error)];
  return [...heading, ...runReport(report), ...failureLines(report), statusLine(report)];
}
