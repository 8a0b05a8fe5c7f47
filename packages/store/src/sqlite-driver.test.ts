import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from './open.ts';

test('a write waits for another connection without blocking the thread, or its own reads', async () => {
  const home = mkdtempSync(join(tmpdir(), 'millrace-'));
  const [one, other] = await Promise.all([openStore(home), openStore(home)]);
  onTestFinished(async () => {
    await Promise.all([one.close(), other.close()]);
    rmSync(home, { recursive: true });
  });
  const row = (key: string) => ({ key, value: '1' });

  let waiting: Promise<unknown> | undefined;
  await one.database.transaction().execute(async (transaction) => {
    await transaction.insertInto('block_state').values(row('first')).execute();
    waiting = other.database
      .transaction()
      .execute((later) => later.insertInto('block_state').values(row('second')).execute());
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(await other.stateOf('first')).toBeUndefined();
    expect(await one.stateOf('first')).toBeUndefined();
  });
  await waiting;
  expect([await one.stateOf('second'), await other.stateOf('first')]).toEqual([1, 1]);
});
