import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { localDisk } from '../local-disk.ts';
import type { Storage } from '../storage.ts';

const call = { signal: new AbortController().signal };

function confinedDisk() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'millrace-')));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const files = ['files/a.txt', 'files/..b.txt', 'files/home/key', 'files-2/c.txt', 'out/d.txt'];
  for (const file of files) {
    mkdirSync(dirname(join(top, file)), { recursive: true });
    writeFileSync(join(top, file), file);
  }
  const links = {
    'files/to-inside': 'a.txt',
    'files/to-file': '../out/d.txt',
    'files/to-folder': '../out',
    'files/to-nothing': '../out/new.txt',
    'files/to-home': 'home/key',
    'out/back': '../files/a.txt',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(top, link));
  const folder = join(top, 'files');
  return { top, folder, disk: localDisk(folder, { folder, except: [join(folder, 'home')] }) };
}

async function listed(disk: Storage, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const { path } of disk.list(folder, { ...call, recursive: true })) paths.push(path);
  return paths.sort();
}

test.each([
  ['../out/d.txt', 'outside'],
  ['../files-2/c.txt', 'outside'],
  ['missing/../../out/d.txt', 'outside'],
  ['/proc/self/environ', 'outside'],
  ['to-file', 'outside'],
  ['to-folder/d.txt', 'outside'],
  ['to-folder/new/deep.txt', 'outside'],
  ['to-folder/back', 'outside'],
  ['to-nothing', 'outside'],
  ['home/key', 'home folder'],
  ['home/new.txt', 'home folder'],
  ['to-home', 'home folder'],
  ['sync.flow.json', 'flow files'],
])('nothing reaches %s', async (path, cause) => {
  const { disk, folder } = confinedDisk();
  const staging = { path, id: 'x', file: join(folder, 'a.txt'), contentType: 'text/plain' };
  const attempts = [
    () => disk.stat(path, call),
    () => text(disk.read(path, call)),
    () => listed(disk, path),
    () => disk.stage(staging, call),
    () => disk.discard(staging, call),
    () => disk.remove(path, call),
    () => disk.copy(path, 'copy.txt', call),
    () => disk.copy('a.txt', path, call),
    () => disk.move(path, 'moved.txt', call),
    () => disk.move('a.txt', path, call),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toThrow(cause);
});

test('a listing leaves out what cannot be reached, and the rest can be read', async () => {
  const { disk, folder } = confinedDisk();
  expect(await listed(disk, '')).toEqual(['..b.txt', 'a.txt', 'to-inside']);
  expect(await text(disk.read(join(folder, 'to-inside'), call))).toBe('files/a.txt');
});

test('what was staged outside is not published', async () => {
  const { disk, folder } = confinedDisk();
  const request = { path: '../out/e.txt', id: 'x', file: join(folder, 'a.txt'), contentType: '' };
  const staged = await localDisk(folder).stage(request, call);
  await expect(disk.publish(staged, call)).rejects.toThrow('outside');
});

test('a files folder inside the home is open, and the root leaves /proc closed', async () => {
  const { top, folder } = confinedDisk();
  expect(await localDisk(folder, { folder, except: [top] }).stat('a.txt', call)).toBeDefined();
  const root = localDisk('/', { folder: '/', except: [] });
  await expect(root.stat('/proc/self/environ', call)).rejects.toThrow('system folder');
});
