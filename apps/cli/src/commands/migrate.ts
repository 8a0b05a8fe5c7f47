import { WrongCall } from '@millrace/host';
import { sharedDatabaseIn } from '@millrace/store';
import type { Moved } from '@millrace/store/move/move-home';
import type { Command } from 'commander';
import type { GlobalFlags } from '../arguments.ts';
import { counted, grouped, printable, table } from '../terminal.ts';

export function addMigrateCommand(program: Command): void {
  program
    .command('migrate')
    .description("copy the home's store into the empty PostgreSQL of MILLRACE_DATABASE_URL")
    .action(async (_flags, command: Command) => {
      const { home } = command.optsWithGlobals<GlobalFlags>();
      const shared = sharedDatabaseIn(process.env);
      if (!shared) {
        throw new WrongCall('Set MILLRACE_DATABASE_URL to the PostgreSQL database to copy into.');
      }
      const { moveHome } = await import('@millrace/store/move/move-home');
      const moved = await moveHome(home, shared);
      console.log([...countLines(moved), '', ...adviceLines(home, moved)].join('\n'));
    });
}

function countLines({ counts }: Moved): string[] {
  const rows = [...counts].map(([name, count]) => [name, grouped(count)]);
  return table(['Table', 'Rows'], rows, [1]);
}

function adviceLines(home: string, moved: Moved): string[] {
  const { counts, keySource, queuedRuns, flowsStartingOver, flowsOnLocalDisk } = moved;
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const lines = [
    `Copied ${counted(total, 'row')} from ${home}, and counted them again in PostgreSQL.`,
    `Give every server, worker and command this MILLRACE_DATABASE_URL, and ${keyAdvice(keySource)}`,
    queuedRuns > 0 && `Workers will start ${counted(queuedRuns, 'run')} that had not ended.`,
    flowsStartingOver.length > 0 &&
      `Checkpoints stay behind, so these flows start their unfinished stages again: ${flowsStartingOver.join(', ')}.`,
    flowsOnLocalDisk.length > 0 &&
      `These syncs write to this machine's disk, so each machine that runs them needs those files at the same paths: ${flowsOnLocalDisk.join(', ')}.`,
    "The home's own store is as it was. Run no more flows on it, or both stores will deliver the same records.",
  ];
  return lines.filter((line) => typeof line === 'string').map(printable);
}

/** Names the key's place, and never the key: this output may end up in a log. */
function keyAdvice(source: string): string {
  if (source === 'MILLRACE_KEY') return 'this MILLRACE_KEY.';
  return `MILLRACE_KEY set to the text of ${source}.`;
}
