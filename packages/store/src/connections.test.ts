import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openStore } from './open.ts';

async function newStore() {
  const home = mkdtempSync(join(tmpdir(), 'millrace-'));
  const store = await openStore(home);
  onTestFinished(async () => {
    await store.close();
    rmSync(home, { recursive: true });
  });
  return store;
}

it('opens a connection only under the name that it was saved with', async () => {
  const { connections, database } = await newStore();
  await connections.save('live', 'bearer', { token: 'secret' });
  expect(await connections.get('live')).toEqual({ token: 'secret' });
  await database.updateTable('connections').set({ name: 'trial' }).execute();
  await expect(connections.get('trial')).rejects.toThrow('has been altered');
});

it('runs changes of a kept value one at a time, and keeps it when one fails', async () => {
  const { connections } = await newStore();
  const update = { name: 'crm', owner: 'crm', signal: new AbortController().signal };
  const count = () =>
    connections.kept.update({ ...update, change: async (kept) => Number(kept ?? 0) + 1 });
  expect((await Promise.all([count(), count(), count()])).sort()).toEqual([1, 2, 3]);
  const failing = connections.kept.update({
    ...update,
    change: () => Promise.reject(new Error('Refused')),
  });
  await expect(failing).rejects.toThrow('Refused');
  expect(await count()).toBe(4);
  await connections.remove('crm');
  expect(await count()).toBe(1);
});
