import { randomInt } from 'node:crypto';
import { findMinio } from '@millrace/testing/storage';
import { messageOf } from '@millrace/values';
import { Command, InvalidArgumentError } from 'commander';
import { Cli } from '../harness/cli.ts';
import { type Lane, runLane } from './lane.ts';
import { Summary } from './summary.ts';

/** Enough that the oldest fall outside the pointer's lookback. */
const ROWS = 2500;
/** Runs spend much of their time waiting for the failing API, so several lanes go side by side. */
const LANES: readonly Lane['destination'][] = ['disk', 's3', 'disk', 's3'];

interface Options {
  kills: number;
  seed: number;
  dist?: string;
}

function wholeNumber(written: string): number {
  if (!/^[1-9]\d*$/.test(written)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(written);
}

async function crashTest({ kills, seed, dist }: Options): Promise<void> {
  const hasMinio = (await findMinio()) !== undefined;
  if (!hasMinio) console.log('Skipping S3, which needs `minio` or `micromamba` on PATH.');
  console.log(`Killing ${kills} runs, with seed ${seed}.`);

  const cli = await Cli.install(dist);
  const summary = new Summary();
  const lanes = LANES.map((wanted, index) => {
    const destination = hasMinio ? wanted : 'disk';
    return runLane({
      cli,
      destination,
      isSpread: index >= LANES.length / 2,
      seed,
      number: index + 1,
      rows: ROWS,
      kills: Math.ceil((kills - index) / LANES.length),
      onRound(round, result) {
        summary.add(destination, round, result);
        process.stderr.write('.'.repeat(result.kills.length));
      },
    });
  });
  const outcomes = await Promise.allSettled(lanes);
  await cli.remove();

  console.log(`\n\n${summary}\n`);
  const failures = outcomes.filter((outcome) => outcome.status === 'rejected');
  for (const { reason } of failures) console.error(`${messageOf(reason)}\n`);
  if (failures.length === 0) return console.log('Nothing was lost, repeated, torn or left behind.');
  console.error(`To try again: npm run crash-test -- --kills ${kills} --seed ${seed}`);
  process.exitCode = 1;
}

await new Command('npm run crash-test --')
  .description('Kills syncs with SIGKILL, and checks that the next run has every record once.')
  .option('--kills <count>', 'how many runs to kill', wholeNumber, 200)
  .option('--seed <number>', 'chooses the moments and the changes', wholeNumber, randomInt(1, 1e6))
  .option('--dist <folder>', 'a build to test in place of dist/')
  .action(crashTest)
  .parseAsync();
