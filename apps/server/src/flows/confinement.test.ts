import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';
import { runOn, withBlock } from './test-flows.ts';

test('runs and previews keep to the files folder, and out of a home inside it', async () => {
  const top = temporaryFolder();
  const files = join(top, 'files');
  mkdirSync(files);
  writeFileSync(join(top, 'outside.csv'), 'id\n1\n');
  writeFileSync(join(files, 'inside.csv'), 'id\n2\n');
  const server = await testServer({ files, home: join(files, 'home') });
  const cases: [string, object, string][] = [
    ['file.read', { path: '../outside.csv' }, 'outside'],
    ['file.read', { path: '/proc/self/environ', format: 'csv' }, 'outside'],
    ['file.list', { path: `${top}/*.csv` }, 'outside'],
    ['file.exists', { path: 'home/millrace.db' }, 'home folder'],
    ['file.copy', { path: 'home/millrace.db', to: 'copy.db' }, 'home folder'],
    ['file.move', { path: 'inside.csv', to: '../moved.csv' }, 'outside'],
    ['file.delete', { path: '../outside.csv' }, 'outside'],
    ['file.write', { path: '../written.csv' }, 'outside'],
  ];
  for (const [type, settings, cause] of cases) {
    expect((await runOn(server, withBlock(type, settings))).error, type).toContain(cause);
  }
  const document = withBlock('file.read', { path: '../outside.csv' });
  const previewed = await server.call('POST', '/api/flows/tried/preview', { document });
  expect(previewed.text).toContain("outside the server's files folder");
  expect(readdirSync(top).sort()).toEqual(['files', 'outside.csv']);

  await runOn(server, {
    blocks: {
      read: { type: 'file.read', with: { path: '**/*.csv' } },
      save: { type: 'file.write', from: 'read', with: { path: join(files, 'out/all.csv') } },
    },
  });
  expect(readFileSync(join(files, 'out/all.csv'), 'utf8')).toBe('id\n2\n');
});
