import { AlreadyRunningError, type RunResult, shortIdOf } from '@millrace/engine';
import { FlowError } from '@millrace/flow';
import { messageOf, stringifyJson } from '@millrace/kit';
import { EXIT } from './exit-codes.ts';
import type { HostOptions } from './host.ts';
import { LiveView } from './live-view.ts';
import { problemLines } from './problems.ts';
import { blockTable, failureLines, jsonReport, runReport, statusLine } from './run-report.ts';
import { colors, printable, writeLine } from './terminal.ts';

/** Shows the runs that `start` makes of the flow at `path`, and gives the exit code. */
export async function watchRuns(
  path: string,
  asJson: boolean,
  start: (watching: HostOptions) => Promise<RunResult[]>,
): Promise<number> {
  const live = new LiveView(process.stderr);
  const isWatched = !asJson && process.stderr.isTTY;
  let hasPrintedRecords = false;

  let results: RunResult[];
  try {
    results = await start({
      signal: cancelOnSignals(),
      onProgress: isWatched ? (blocks) => live.draw(blockTable(blocks)) : undefined,
      onLog({ block, level, message }) {
        live.clear();
        const line = printable(`${block}: ${message}`);
        return writeLine(
          process.stderr,
          { info: line, warn: colors.yellow(line), error: colors.red(line) }[level],
        );
      },
      onOutput(record) {
        if (asJson) return;
        live.clear();
        hasPrintedRecords = true;
        return writeLine(process.stdout, stringifyJson(record));
      },
    });
  } catch (error) {
    return refuse(error, path, asJson);
  } finally {
    live.clear();
  }

  for (const result of results) {
    // Records on standard output may be on their way to another program.
    if (asJson) console.log(jsonReport(result));
    else printResult(result, hasPrintedRecords ? console.error : console.log);
  }
  return Math.max(EXIT.done, ...results.map(exitCodeOf));
}

function refuse(error: unknown, path: string, asJson: boolean): number {
  const message = messageOf(error);
  if (asJson)
    console.log(JSON.stringify({ status: 'failed', seconds: 0, blocks: {}, error: message }));
  else
    console.error(
      error instanceof FlowError ? problemLines(path, error).join('\n') : printable(message),
    );
  if (error instanceof FlowError) return EXIT.wrongCall;
  return error instanceof AlreadyRunningError ? EXIT.alreadyRunning : EXIT.failed;
}

function printResult(result: RunResult, print: (text: string) => void): void {
  print(runReport(result).join('\n'));
  if (result.rejects.length > 0) {
    const [first] = result.rejects;
    const where = first?.place === undefined ? '' : ` at ${first.place}`;
    print(colors.yellow(printable(`First reject, by "${first?.block}"${where}: ${first?.cause}`)));
    print(`To see them all: millrace rejects list --run ${shortIdOf(result.id)}`);
  }
  const reply = result.stages.find((stage) => stage.reply)?.reply;
  if (reply) print(printable(`Reply: ${reply.status} ${reply.body}`));
  for (const line of failureLines(result)) console.error(line);
  print(statusLine(result));
}

function exitCodeOf({ status, error }: RunResult): number {
  if (status === 'succeeded' || status === 'warned') return EXIT.done;
  return error?.isAlreadyRunning ? EXIT.alreadyRunning : EXIT.failed;
}

/** The first signal cancels and cleans up. A second one has its usual effect. */
function cancelOnSignals(): AbortSignal {
  const cancel = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => cancel.abort());
  // The reader of a pipe has gone, as in `| head`.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => cancel.abort());
  return cancel.signal;
}
