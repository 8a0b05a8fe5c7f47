import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { apiAt, BUILT_COMMAND } from '@millrace/server/test-server';
import { temporaryFolder } from '@millrace/testing';
import { expect, test } from 'vitest';
import { eventually, testCluster } from './rig.ts';

const NOTES_WHAT_IS_LOADED = `
  const { prototype } = require('node:module');
  const { appendFileSync } = require('node:fs');
  const load = prototype.require;
  prototype.require = function (name) {
    appendFileSync(__dirname + '/loaded', process.argv[2] + ' ' + name + '\\n');
    return load.call(this, name);
  };`;
const blocks = { row: { type: 'map', with: { fields: { n: '1' } } } };

test('with the embedded store, no process loads pg or BullMQ', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'watch.cjs'), NOTES_WHAT_IS_LOADED);
  writeFileSync(join(folder, 'job.flow.json'), JSON.stringify({ version: 1, blocks }));
  const environment = {
    MILLRACE_DATABASE_URL: '',
    NODE_OPTIONS: `--require=${join(folder, 'watch.cjs')}`,
  };

  const { call, publish } = apiAt((await testCluster(environment).addServer()).url);
  await publish('job', { blocks });
  const { id } = (await call('POST', '/api/flows/job/runs', {})).body;
  await eventually(async () =>
    expect((await call('GET', `/api/runs/${id}`)).body.status).toBe('succeeded'),
  );
  await promisify(execFile)(process.execPath, [BUILT_COMMAND, 'run', 'job.flow.json'], {
    cwd: folder,
    env: { ...process.env, ...environment },
  });

  const loaded = readFileSync(join(folder, 'loaded'), 'utf8').split('\n');
  const withStore = loaded.filter((line) => line.endsWith('better_sqlite3.node'));
  expect(new Set(withStore.map((line) => line.split(' ')[0]))).toEqual(
    new Set(['serve', 'server-worker', 'run']),
  );
  expect(loaded).toContain('serve ./drivers/express.cjs');
  expect(loaded.filter((line) => /\b(pg|bullmq)\b/.test(line))).toEqual([]);
});
