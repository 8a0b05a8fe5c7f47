import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { appendChunk, chunksOf } from './file-chunks.ts';

function twoFolders() {
  const root = mkdtempSync(join(tmpdir(), 'millrace-chunks-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return [join(root, 'from'), join(root, 'to')];
}

test('a folder comes through whole, with a file of many chunks and what is empty', async () => {
  const [from, to] = twoFolders();
  const rows = randomBytes(2.5 * 1024 * 1024);
  mkdirSync(join(from, 'block', 'work'), { recursive: true });
  writeFileSync(join(from, 'block', 'rows'), rows);
  writeFileSync(join(from, 'block', 'empty'), '');

  const names: string[] = [];
  for await (const chunk of chunksOf(from, '.')) {
    names.push(chunk.name);
    await appendChunk(to, chunk);
  }
  expect(names.filter((name) => name === 'block/rows')).toHaveLength(3);
  expect(readdirSync(join(to, 'block')).sort()).toEqual(['empty', 'rows', 'work']);
  expect(readFileSync(join(to, 'block', 'rows')).equals(rows)).toBe(true);
});

test('a name that leads out of the folder is refused', async () => {
  const [, to] = twoFolders();
  await expect(appendChunk(to, { name: '../beside/', bytes: Buffer.alloc(0) })).rejects.toThrow(
    'not inside',
  );
});
