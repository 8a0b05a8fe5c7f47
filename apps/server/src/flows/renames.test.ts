import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { temporaryFolder } from '@millrace/testing';
import { expect, test } from 'vitest';
import { BUILT_COMMAND, testServer } from '../test-server.ts';
import { runOn } from './test-flows.ts';

/** A sync of the ids up to `last`, which rejects `refused`. With a suffix, each block is renamed. */
function sync(suffix: string, last: number, refused: number) {
  const rows = Array.from({ length: last }, (_, at) => ({ id: at + 1, team: 'a' }));
  const blocks = {
    rows: { type: 'records', with: { rows, incremental: { field: 'id' } } },
    check: {
      type: 'map',
      from: `rows${suffix}`,
      onError: 'warn',
      with: { value: `id = ${refused} ? $error("No.") : { "id": id }` },
    },
    save: {
      type: 'file.write',
      from: `check${suffix}`,
      with: { path: `{{ $from.rows${suffix}.team }}.csv`, mode: 'append' },
    },
  };
  const renamed = Object.entries(blocks).map(([was, block]) => [was + suffix, { ...block, was }]);
  return { version: 1, blocks: suffix ? Object.fromEntries(renamed) : blocks };
}

const rewinding = {
  version: 1,
  blocks: {
    back: {
      type: 'pointer.change',
      with: { action: 'rewind', flow: 'job', block: 'rowsNow', value: 1 },
    },
    shown: { type: 'output', from: 'back' },
  },
};

test('on a server, renamed blocks repeat nothing, and go by their present ids', async () => {
  const server = await testServer();
  const get = async (path: string) => (await server.call('GET', `/api/flows/job/${path}`)).body;
  const post = async (path: string, body: object) =>
    (await server.call('POST', `/api/flows/job/${path}`, body)).body;
  const saved = () => readFileSync(join(server.settings.files, 'a.csv'), 'utf8');

  await runOn(server, sync('', 3, 2), 'job');
  expect((await runOn(server, sync('Now', 5, 4), 'job')).error).toBeNull();
  expect(saved()).toBe('id\n1\n3\n5\n');
  expect((await get('pointers?block=rowsNow')).pointers).toMatchObject([
    { block: 'rowsNow', value: 5 },
  ]);
  expect((await get('rejects?block=checkNow')).rejects).toMatchObject([
    { block: 'checkNow' },
    { block: 'checkNow' },
  ]);
  const exported = await server.call(
    'GET',
    '/api/flows/job/rejects/export?block=checkNow&format=csv',
  );
  expect(exported.text.match(/,checkNow,/g)).toHaveLength(2);

  await server.publish('job', sync('Now', 5, 0));
  const { runs } = await post('rejects/replay', { block: 'checkNow' });
  await server.ended(runs[0].id);
  expect(saved()).toBe('id\n1\n3\n5\n2\n4\n');

  expect((await post('pointers/set', { block: 'rowsNow', value: 9 })).pointers).toMatchObject([
    { block: 'rowsNow', scope: '[]' },
  ]);
  const { report } = await runOn(server, rewinding);
  expect(report.blocks.back.samples.out).toMatchObject([{ block: 'rowsNow', value: 8 }]);
});

test('the same holds for the command', async () => {
  const cwd = temporaryFolder();
  const save = (name: string, flow: object) =>
    writeFileSync(join(cwd, `${name}.flow.json`), JSON.stringify(flow));
  const millrace = async (...words: string[]) =>
    (
      await promisify(execFile)(process.execPath, [BUILT_COMMAND, '--home', 'home', ...words], {
        cwd,
      })
    ).stdout;

  for (const flow of [sync('', 3, 2), sync('Now', 5, 4)]) {
    save('job', flow);
    await millrace('run', 'job.flow.json');
  }
  expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).toBe('id\n1\n3\n5\n');
  expect(JSON.parse(await millrace('pointers', '--json'))).toMatchObject([{ block: 'rowsNow' }]);
  const set = await millrace('pointers', 'set', 'job.flow.json', 'rowsNow', '9', '--json');
  expect(JSON.parse(set)).toMatchObject([{ block: 'rowsNow', scope: '[]' }]);
  save('rewind', rewinding);
  expect(await millrace('run', 'rewind.flow.json')).toMatch(/"block":"rowsNow".*"value":8/);
  expect((await millrace('rejects', 'list', 'job')).match(/checkNow/g)).toHaveLength(2);
  expect(await millrace('rejects', 'dismiss', 'job', '--block', 'checkNow')).toContain('2 rejects');
});
