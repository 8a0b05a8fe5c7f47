import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { openStore, type SqlStore } from '@millrace/store';
import { backUp } from '@millrace/store/server/backup';
import { restore } from '@millrace/store/server/restore';
import { addPastRuns } from '@millrace/store/server/test-history';
import { temporaryFolder } from '@millrace/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PLAIN_FLOW, pastRuns } from '../runs/test-runs.ts';
import { BUILT_COMMAND, testServer } from '../test-server.ts';

const SECRET = { type: 'http', token: 'a-secret' };

let folder: string;
let home: string;
let other: string;
let file: string;
beforeEach(async () => {
  vi.stubEnv('MILLRACE_KEY', '');
  folder = temporaryFolder();
  home = join(folder, 'home');
  other = join(folder, 'other');
  file = join(folder, 'backup.db');
  await inStore(home, (store) => store.connections.save('crm', 'http', SECRET));
});
afterEach(() => void vi.unstubAllEnvs());

async function inStore<T>(place: string, work: (store: SqlStore) => Promise<T>): Promise<T> {
  const store = await openStore(place);
  return work(store).finally(() => store.close());
}

const secretIn = (place: string) => inStore(place, (store) => store.connections.get('crm'));
const keyText = () => readFileSync(join(home, 'key'), 'utf8').trim();

async function millrace(...args: string[]) {
  const child = spawn(process.execPath, [BUILT_COMMAND, ...args]);
  const ended = [once(child, 'close'), text(child.stdout), text(child.stderr)] as const;
  const [[code], out, err] = await Promise.all(ended);
  return { code, out, err };
}

test('a backup of a busy server is of one moment, and a server runs on its restore', async () => {
  const server = await testServer({ home });
  await server.publish('job', PLAIN_FLOW);
  const { database } = server.services.store;
  await addPastRuns(database, pastRuns('before', 10_000, Date.now()));
  let isDone = false;
  const backingUp = millrace('--home', home, 'backup', file).finally(() => {
    isDone = true;
  });
  for (let batch = 0; !isDone; batch++) {
    await addPastRuns(database, pastRuns(`during-${batch}`, 10, Date.now()));
    await setImmediate();
  }
  expect(await backingUp).toMatchObject({ code: 0, out: expect.stringContaining('keep a copy') });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder).sort()).toEqual(['backup.db', 'home']);

  const refused = await millrace('--home', home, 'restore', file, '--force');
  expect(refused).toMatchObject({ code: 1, err: expect.stringContaining('is using the home') });
  const done = await millrace('--home', other, 'restore', file, '--key', join(home, 'key'));
  expect(done).toMatchObject({ code: 0, out: expect.stringContaining('Restored') });

  const { call, ended, services } = await testServer({ home: other });
  const rows = await services.store.database.selectFrom('runs').select('id').execute();
  expect(rows.length).toBeGreaterThanOrEqual(10_000);
  expect((await call('GET', '/api/runs')).body.total).toBe(rows.length);
  expect(await services.store.connections.get('crm')).toEqual(SECRET);
  expect((await ended((await call('POST', '/api/flows/job/runs')).body.id)).status).toBe(
    'succeeded',
  );
});

test('a backup leaves the key out, and a restore asks for that very key', async () => {
  await backUp(home, file);
  expect(readFileSync(file, 'latin1')).not.toContain(keyText());
  await expect(restore(other, file)).rejects.toThrow('there is none here');
  vi.stubEnv('MILLRACE_KEY', 'ab'.repeat(32));
  await expect(restore(other, file)).rejects.toThrow('the key in MILLRACE_KEY is another');
  expect((await restore(join(folder, 'lost'), file, { withoutKey: true })).key).toBe('missing');
  vi.stubEnv('MILLRACE_KEY', keyText());
  expect(await restore(other, file)).toMatchObject({ key: 'right', replaced: undefined });
  expect(await secretIn(other)).toEqual(SECRET);
});

test('a backup with its key restores by itself, and the key does not stay in the store', async () => {
  await backUp(home, file, { withKey: true });
  await restore(other, file);
  expect(await secretIn(other)).toEqual(SECRET);
  expect(readFileSync(join(other, 'millrace.db'), 'latin1')).not.toContain(keyText());
  await backUp(other, file, { force: true });
  expect(readFileSync(file, 'latin1')).not.toContain(keyText());
});

test('a store is replaced only when forced, and is kept whole with its key', async () => {
  await backUp(home, file, { withKey: true });
  await inStore(other, (store) => store.connections.save('crm', 'http', { earlier: true }));
  await expect(restore(other, file)).rejects.toThrow('--force sets it aside');
  const { replaced = '' } = await restore(other, file, { force: true });
  expect(await secretIn(other)).toEqual(SECRET);
  expect(await secretIn(replaced)).toEqual({ earlier: true });
});

test('a store that any process has open is not replaced, but a damaged one is', async () => {
  await backUp(home, file);
  await inStore(home, () =>
    expect(restore(home, file, { force: true })).rejects.toThrow('is using the home'),
  );
  writeFileSync(join(home, 'millrace.db'), 'not a database'.repeat(100));
  await restore(home, file, { force: true });
  expect(await secretIn(home)).toEqual(SECRET);
});

test('a file that is cut short, foreign or of a newer Millrace changes nothing', async () => {
  const refusalOf = (path: string) => expect(restore(home, path, { force: true })).rejects;
  await backUp(home, file);
  writeFileSync(file, readFileSync(file).subarray(0, 20_000));
  await refusalOf(file).toThrow(/malformed|damaged/);
  await refusalOf(join(home, 'key')).toThrow('not a database');
  await refusalOf(join(home, 'millrace.db')).toThrow('not made by "millrace backup"');
  await refusalOf(join(folder, 'nothing')).toThrow('no such file');

  await inStore(other, ({ database }) =>
    database.updateTable('schema_version').set({ version: 999 }).execute(),
  );
  await backUp(other, file, { force: true });
  await refusalOf(file).toThrow(`Cannot restore ${file}: A newer Millrace`);
  expect(readdirSync(home).sort()).toEqual(['.gitignore', 'holders', 'key', 'millrace.db']);
  expect(await secretIn(home)).toEqual(SECRET);
});

test('a run that was under way is queued again, without the checkpoint that it had', async () => {
  await inStore(home, async ({ database, attempts }) => {
    const running = { status: 'running', ended_at: null, holder: 'a-worker' } as const;
    await addPastRuns(database, pastRuns('run', 1, Date.now(), running));
    const job = { flow: 'job', inputsKey: '', stage: 'rows', directory: folder };
    await attempts.save({ id: 'attempt', runId: 'run-0000', ...job, locks: [], leftovers: [] });
    await database.updateTable('attempts').set({ checkpoint: '{}' }).execute();
  });
  await backUp(home, file, { withKey: true });
  expect((await restore(other, file)).queuedRuns).toBe(1);
  const abandoned = await inStore(other, ({ attempts }) => attempts.abandoned());
  expect(abandoned).toMatchObject([{ id: 'attempt', checkpoint: undefined }]);
});

test('a backup overwrites nothing by mistake, and leaves nothing when it fails', async () => {
  writeFileSync(file, 'earlier');
  await expect(backUp(home, file)).rejects.toThrow('--force replaces it');
  await expect(backUp(home, join(home, 'key'), { force: true })).rejects.toThrow("store's own");
  await expect(backUp(home, join(other, 'b.db'))).rejects.toThrow('There is no folder');
  await expect(backUp(other, join(folder, 'b.db'))).rejects.toThrow('There is no store');
  mkdirSync(other);
  writeFileSync(join(other, 'millrace.db'), 'not a database'.repeat(100));
  await expect(backUp(other, file, { force: true })).rejects.toThrow('not a database');
  expect(readFileSync(file, 'utf8')).toBe('earlier');
  expect(readdirSync(folder).sort()).toEqual(['backup.db', 'home', 'other']);
});
