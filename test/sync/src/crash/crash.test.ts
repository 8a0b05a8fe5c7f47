import { afterAll, describe, expect, test } from 'vitest';
import { Cli } from '../harness/cli.ts';
import { hasMinio, ON_S3 } from '../harness/suites.ts';
import { type Lane, runLane } from './lane.ts';
import { labelOf, NAMED_KILLS } from './plan.ts';

const RANDOM_KILLS = 3;

const cli = await Cli.install();
afterAll(() => cli.remove());

/** A lane throws at the first record that is lost or repeated, torn file or leftover. */
async function momentsSurvivedOn(
  destination: Lane['destination'],
  isSpread: boolean,
): Promise<string[]> {
  const moments: string[] = [];
  await runLane({
    cli,
    destination,
    isSpread,
    seed: 1,
    number: 1,
    rows: 250,
    kills: NAMED_KILLS + RANDOM_KILLS,
    onRound: (_round, { kills }) => moments.push(...kills.map(labelOf)),
  });
  return moments;
}

describe.concurrent.each([
  ['single', false],
  ['rotated and partitioned', true],
])('killed runs that write %s files', { timeout: 300_000 }, (_, isSpread) => {
  test('lose and repeat nothing on disk', async () => {
    expect(await momentsSurvivedOn('disk', isSpread)).toHaveLength(NAMED_KILLS + RANDOM_KILLS);
  });

  test.skipIf(!hasMinio)(`lose and repeat nothing ${ON_S3}`, async () => {
    expect(await momentsSurvivedOn('s3', isSpread)).toHaveLength(NAMED_KILLS + RANDOM_KILLS);
  });
});
