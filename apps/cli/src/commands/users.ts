import { sharedDatabaseIn } from '@millrace/store';
import { type Command, Option } from 'commander';
import { type GlobalFlags, origin } from '../arguments.ts';
import { withStore } from '../host.ts';
import { printable, table } from '../terminal.ts';
import { DEFAULT_PORT } from './serve.ts';

const loadUserCommands = () => import('@millrace/server/access/user-commands');

export function addUserCommands(program: Command): void {
  const users = program.command('users').description("list a server's users, or let one back in");

  users
    .command('list', { isDefault: true })
    .description('list users')
    .option('--json', 'print the users as JSON')
    .action(async (_flags, command: Command) => {
      const { home, json } = command.optsWithGlobals<GlobalFlags & { json?: boolean }>();
      const found = await withStore(home, (await loadUserCommands()).listUsers);
      if (json) return console.log(JSON.stringify(found));
      const place = sharedDatabaseIn(process.env) ? 'the database of MILLRACE_DATABASE_URL' : home;
      if (found.length === 0) return console.log(`There are no users in ${place} yet.`);
      const rows = found.map(({ username, role, isOwner, status }) =>
        [username, isOwner ? `${role} (owner)` : role, status].map(printable),
      );
      console.log(table(['User', 'Role', 'Status'], rows).join('\n'));
    });

  users
    .command('reset-link')
    .description('print a link that sets a new password once')
    .argument('[username]', 'the owner by default')
    .addOption(
      new Option('--public-url <url>', 'where people reach the server')
        .env('MILLRACE_PUBLIC_URL')
        .argParser(origin)
        .default(`http://127.0.0.1:${DEFAULT_PORT}`),
    )
    .action(async (username: string | undefined, _flags, command: Command) => {
      const { home, publicUrl } = command.optsWithGlobals<GlobalFlags & { publicUrl: string }>();
      const { makeResetLink } = await loadUserCommands();
      const made = await withStore(home, (store) => makeResetLink(store, username, publicUrl));
      console.error(`For ${made.username}. It works once, until ${made.expiresAt.slice(0, 19)}Z:`);
      console.log(made.link);
    });
}
