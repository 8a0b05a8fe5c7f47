import { Command, Option } from 'commander';
import { addPluginsOption } from './plugins.ts';

/** With the options that all commands share, and no command yet. */
export function createBareProgram(version: string): Command {
  const program = new Command('millrace')
    .description('Moves records between APIs, files and databases, as a flow file describes.')
    .version(version)
    .addOption(
      new Option('--home <dir>', 'where state is kept').env('MILLRACE_HOME').default('.millrace'),
    )
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();

  addPluginsOption(program);
  return program;
}
