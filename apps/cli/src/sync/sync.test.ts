import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeApi } from '@millrace/kit/fake-api';
import { saying, withBlock } from '@millrace/server/flows/test-flows';
import { ADMIN_TOKEN, testServer } from '@millrace/server/test-server';
import { temporaryFolder } from '@millrace/testing';
import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addSyncCommands } from '../commands/push-pull.ts';

const textOf = (message: string) => JSON.stringify(saying(message));

async function withCheckout() {
  const server = await testServer();
  const folder = temporaryFolder();
  const file = join(folder, 'a.flow.json');
  vi.stubEnv('MILLRACE_URL', server.url).stubEnv('MILLRACE_TOKEN', ADMIN_TOKEN);
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());

  async function millrace(...args: string[]) {
    const lines: string[] = [];
    vi.spyOn(console, 'log').mockImplementation((line) => lines.push(line));
    vi.spyOn(console, 'error').mockImplementation((line) => lines.push(line));
    const program = new Command().exitOverride();
    addSyncCommands(program);
    await program.parseAsync(args, { from: 'user' });
    const code = process.exitCode;
    process.exitCode = 0;
    return { code, said: lines.join('\n') };
  }

  return {
    server,
    folder,
    file,
    push: (...flags: string[]) => millrace('push', folder, ...flags),
    pull: (...flags: string[]) => millrace('pull', '--dir', folder, ...flags),
    draft: async () => (await server.call('GET', '/api/flows/a')).body.document,
  };
}

test('a pull after a push gives back every byte', async () => {
  const { file, push, pull } = await withCheckout();
  const written = `\uFEFF// Å note\r\n{\t"blocks": {"r": {"type":"records", "with":{"rows":[{"b":1.50,"2":8202522731445525542},]}}},\r\n"version":1}`;
  writeFileSync(file, written);
  expect(await push('--publish')).toEqual({ code: 0, said: 'a: published as version 1' });
  expect(await push('--publish')).toEqual({ code: 0, said: 'a: unchanged' });
  expect((await pull()).said).toContain('unchanged');
  const other = join(temporaryFolder(), 'new');
  await pull('a', '--dir', other);
  expect(readFileSync(join(other, 'a.flow.json'))).toEqual(Buffer.from(written));
});

test('edits on one side move to the other, and are never overwritten from there', async () => {
  const { server, file, push, pull, draft } = await withCheckout();
  writeFileSync(file, textOf('one'));
  await push();
  writeFileSync(file, textOf('local'));
  expect((await pull()).said).toContain('kept');
  expect(await push()).toEqual({ code: 0, said: 'a: draft saved' });
  expect(await draft()).toEqual(saying('local'));

  await server.publish('a', saying('remote'));
  expect(await push()).toEqual({ code: 1, said: expect.stringContaining('edited on the server') });
  await pull();
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(saying('remote'));
});

test('edits on both sides stop both commands, unless forced', async () => {
  const { server, file, push, pull, draft } = await withCheckout();
  await server.publish('a', saying('remote'));
  writeFileSync(file, textOf('local'));
  expect([(await push()).code, (await pull()).code]).toEqual([1, 1]);
  expect([readFileSync(file, 'utf8'), await draft()]).toEqual([textOf('local'), saying('remote')]);

  await push('--force');
  expect(await draft()).toEqual(saying('local'));
  writeFileSync(file, textOf('discarded'));
  await pull('--force');
  expect(readFileSync(file, 'utf8')).toBe(textOf('local'));
  await server.call('DELETE', '/api/flows/a');
  expect((await push()).said).toContain('deleted on the server');
});

test('a mistake in one file pushes none', async () => {
  const { server, folder, file, push } = await withCheckout();
  writeFileSync(file, textOf('fine'));
  writeFileSync(join(folder, 'b.flow.json'), JSON.stringify(withBlock('no', {})));
  expect(await push('--publish')).toEqual({ code: 2, said: expect.stringContaining('Flow "b"') });
  expect((await server.call('GET', '/api/flows')).body.flows).toEqual([]);
});

test('names a wrong token or flow, and writes no file where a server says to', async () => {
  const { folder, pull } = await withCheckout();
  await expect(pull('missing')).rejects.toThrow('no flow "missing"');
  const odd = await fakeApi([{ flows: [{ id: '../up', revision: 1, text: '{}' }] }]);
  const inner = join(folder, 'inner');
  await expect(pull('--server', odd.url, '--dir', inner)).rejects.toThrow('not as a Millrace');
  expect(existsSync(join(folder, 'up.flow.json'))).toBe(false);
  vi.stubEnv('MILLRACE_TOKEN', 'wrong');
  expect(await pull()).toEqual({ code: 2, said: expect.stringMatching(/token/i) });
});
