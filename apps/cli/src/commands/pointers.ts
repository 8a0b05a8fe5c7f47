import { flowIdOf, withPointerControl } from '@millrace/engine';
import { WrongCall } from '@millrace/host';
import {
  DataError,
  type Pointer,
  type PointerChoice,
  type PointerControl,
  pointerRecord,
  stringifyJson,
  textOf,
  type Value,
} from '@millrace/kit';
import type { Command } from 'commander';
import { amountOrDuration, cursorValue, type GlobalFlags } from '../arguments.ts';
import { blockIdsAtHand } from '../block-ids.ts';
import { withStore } from '../host.ts';
import { printable, table } from '../terminal.ts';

interface Flags extends GlobalFlags {
  scope?: string;
  json?: boolean;
}

export function addPointersCommands(program: Command): void {
  const pointers = program
    .command('pointers')
    .description('list and move the pointers of incremental sources');
  const subcommand = (name: string, description: string) =>
    pointers
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .option(
        '--scope <value>',
        "only the pointers with this value in their scope, such as a parent's id",
      )
      .option('--json', 'print the pointers as JSON');

  subcommand('list', 'list pointers')
    .argument('[flow]', "only this flow's", flowIdOf)
    .argument('[block]', "only this source's")
    .action((flow: string | undefined, block: string | undefined, _flags, command: Command) =>
      show(command, '', (control, scope) => control.list({ flow, block, scope })),
    );

  subcommand('set', 'move a pointer; the records from there on are delivered again')
    .argument('<flow>', 'its id or its file', flowIdOf)
    .argument('<block>', 'the source')
    .argument('<value>', 'a time, a number or a token', cursorValue)
    .action((flow: string, block: string, value: Value, _flags, command: Command) =>
      show(command, 'Set:', (control, scope) => control.set({ flow, block, scope }, value)),
    );

  subcommand('rewind', 'move a pointer back')
    .argument('<flow>', 'its id or its file', flowIdOf)
    .argument('<block>', 'the source')
    .argument('<amount>', 'such as 90m, 12h or 7d; for a number, how many', amountOrDuration)
    .action((flow: string, block: string, amount: number, _flags, command: Command) =>
      show(command, 'Rewound:', (control, scope) => control.rewind({ flow, block, scope }, amount)),
    );

  subcommand('reset', 'remove pointers, so that the next run is a full one')
    .argument('<flow>', 'its id or its file', flowIdOf)
    .argument('[block]', 'only this source')
    .action((flow: string, block: string | undefined, _flags, command: Command) =>
      show(command, 'Removed, so the next run is a full one:', (control, scope) =>
        control.reset({ flow, block, scope }),
      ),
    );
}

async function show(
  command: Command,
  heading: string,
  work: (control: PointerControl, scope: PointerChoice['scope']) => Promise<Pointer[]>,
): Promise<void> {
  const { home, scope, json } = command.optsWithGlobals<Flags>();
  const pointers = await withStore(home, (store) =>
    withPointerControl(
      store,
      (control) => work(control, scope),
      blockIdsAtHand(store, command.args[0]),
    ),
  ).catch((error) => {
    throw error instanceof DataError ? new WrongCall(error.message) : error;
  });

  if (json) return console.log(stringifyJson(pointers.map(pointerRecord)));
  if (pointers.length === 0) return console.log('There are no pointers yet.');
  const rows = pointers.map(({ flow, block, scope, kind, value, updatedAt }) =>
    [
      flow,
      block,
      scope === '[]' ? '' : scope,
      kind === 'version' ? '(by file)' : textOf(value),
      `${updatedAt.slice(0, 19)}Z`,
    ].map(printable),
  );
  if (heading) console.log(heading);
  console.log(table(['Flow', 'Block', 'Scope', 'Pointer', 'Updated'], rows).join('\n'));
  if (pointers.some(({ wiring }) => wiring === null)) {
    console.log(
      'A scope of * waits for a source that has never run. Check its flow and block names.',
    );
  }
}
