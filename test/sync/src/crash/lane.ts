import { diceFor } from '@millrace/sample-api';
import { startS3Server } from '@millrace/testing/storage';
import { messageOf } from '@millrace/values';
import type { Cli } from '../harness/cli.ts';
import { spreadOutputs } from '../harness/flows.ts';
import { Site } from '../harness/site.ts';
import { WRITE_MODES } from '../harness/steps.ts';
import type { RunLength } from './kill.ts';
import { labelOf, namedRounds, type Round, randomRound } from './plan.ts';
import { type RoundResult, Trial } from './trial.ts';

const FAIL_EVERY = 7;
/** About how many files a rotated output has after a full run. */
const PARTS = 8;

export interface Lane {
  cli: Cli;
  destination: 'disk' | 's3';
  /** Its outputs are rotated and partitioned, rather than one file each. */
  isSpread: boolean;
  seed: number;
  /** Tells apart the lanes of one seed. */
  number: number;
  rows: number;
  /** The kills at named steps come first, and random ones make up the rest. */
  kills: number;
  onRound?(round: Round, result: RoundResult): void;
}

/** Kills runs of one flow, one after another. Throws at the first thing that is wrong. */
export async function runLane(lane: Lane): Promise<void> {
  const { cli, destination, isSpread, seed, number, rows } = lane;
  const dice = diceFor(seed, number);
  const s3 = destination === 's3' ? await startS3Server() : undefined;
  const outputs = isSpread ? spreadOutputs(Math.ceil(rows / PARTS)) : {};
  const flow = { modes: WRITE_MODES, outputs };
  const plan = { api: { rows, seed, failEvery: FAIL_EVERY }, flow };
  const length: RunLength = { milliseconds: 0, calls: 0 };
  const named = namedRounds(dice);
  let trial: Trial | undefined;
  let killed = 0;
  try {
    for (let count = 1; killed < lane.kills; count++) {
      const planned = named.shift() ?? randomRound(dice);
      const round = { ...planned, kills: planned.kills.slice(0, lane.kills - killed) };
      try {
        if (!trial || round.kind === 'first') {
          await trial?.site.close();
          trial = new Trial(await Site.open(cli, s3, plan), dice, length, isSpread);
          if (round.kind !== 'first') await trial.play({ kind: 'first', kills: [] });
        }
        const result = await trial.play(round);
        killed += result.kills.length;
        lane.onRound?.(round, result);
      } catch (cause) {
        const place = `Seed ${seed}, lane ${number} (${destination}), round ${count}`;
        const kills = round.kills.map(labelOf).join('; then ');
        throw new Error(`${place}: ${round.kind} run killed ${kills}.\n${messageOf(cause)}`);
      }
    }
  } finally {
    await trial?.site.close();
    await s3?.stop();
  }
}
