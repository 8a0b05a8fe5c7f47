import { AlreadyRunningError } from '@millrace/engine';
import { WrongCall } from '@millrace/host';
import { codeOf, messageOf } from '@millrace/kit';
import { type Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { EXIT } from './exit-codes.ts';
import { printable } from './terminal.ts';

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
  } else {
    console.error(messageOf(error).split('\n').map(printable).join('\n'));
    process.exitCode = EXIT.failed;
    if (error instanceof WrongCall) process.exitCode = EXIT.wrongCall;
    if (error instanceof AlreadyRunningError) process.exitCode = EXIT.alreadyRunning;
  }
}

/** Runs the command that the process was given. */
export function start(createProgram: (version: string, packageRoot: URL) => Command): void {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') process.exitCode = EXIT.failed;
  });

  // This file is bundled into dist/.
  createProgram(version, new URL('..', import.meta.url))
    .parseAsync()
    .catch(report);
}
