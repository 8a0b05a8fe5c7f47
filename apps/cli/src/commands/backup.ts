import { WrongCall } from '@millrace/host';
import { sharedDatabaseIn } from '@millrace/store';
import type { BackupOptions } from '@millrace/store/server/backup';
import type { Restored, RestoreOptions } from '@millrace/store/server/restore';
import type { Command } from 'commander';
import type { GlobalFlags } from '../arguments.ts';
import { counted, printable } from '../terminal.ts';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('copy the store to one file, even while a server runs')
    .argument('<file>', 'where to write it')
    .option('--with-key', 'add the key, so that whoever has the file can read its secrets')
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, _flags, command: Command) => {
      const flags = command.optsWithGlobals<GlobalFlags & BackupOptions>();
      refuseSharedStore('Back it up with pg_dump, and keep a copy of its key');
      const { backUp } = await import('@millrace/store/server/backup');
      const { keySource } = await backUp(flags.home, file, flags);
      console.log(`Backed up ${flags.home} to ${file}.\n${keyAdvice(keySource, flags)}`);
    });

  program
    .command('restore')
    .description('put a backup in the home, which nothing may be using')
    .argument('<file>', 'made by "millrace backup"')
    .option('--force', 'set aside the store that is there')
    .option('--key <file>', 'a file with the key that its secrets were saved with')
    .option('--without-key', 'go on though that key is lost')
    .action(async (file: string, _flags, command: Command) => {
      const flags = command.optsWithGlobals<GlobalFlags & RestoreOptions>();
      refuseSharedStore('Restore a dump of it with pg_restore');
      const { restore } = await import('@millrace/store/server/restore');
      const restored = await restore(flags.home, file, flags);
      console.log(restoredLines(flags.home, restored).map(printable).join('\n'));
    });
}

/** The home may still have the store that it had before a migration, which is the wrong one. */
function refuseSharedStore(advice: string): void {
  if (!sharedDatabaseIn(process.env)) return;
  throw new WrongCall(
    `MILLRACE_DATABASE_URL is set, so the store is in PostgreSQL. ${advice}. To work on the home's own store, unset the variable.`,
  );
}

function keyAdvice(source: string | undefined, { withKey }: BackupOptions): string {
  if (withKey) return 'It holds the key to its secrets, so guard it like a password.';
  if (source === undefined) {
    return 'No key was found. If the server has MILLRACE_KEY, a restore will need that too.';
  }
  return `It does not hold the key to its secrets. A restore needs it, so keep a copy of ${source} in another place.`;
}

function restoredLines(home: string, restored: Restored): string[] {
  const { madeAt, key, replaced, queuedRuns, flowsWithPointers: flows } = restored;
  return [
    `Restored ${home} as it was at ${madeAt}.`,
    replaced && `What was there is now in ${replaced}.`,
    key === 'missing' &&
      'Its secrets cannot be read. Remove and add each connection, and renew each webhook secret.',
    key === 'unchecked' && 'If its secrets were saved under MILLRACE_KEY, set that again.',
    queuedRuns > 0 &&
      `The server will start ${counted(queuedRuns, 'run')} that had not ended by then, even if they ended later.`,
    flows.length > 0 &&
      `Pointers went back too, but outputs did not. These flows will read again what they have read since, so an appended or per-run output may get it twice: ${flows.join(', ')}. Run them in full, or move their pointers on with "millrace pointers".`,
    'Any password, token, grant or webhook secret that was changed since is as it was before.',
  ].filter((line) => typeof line === 'string');
}
