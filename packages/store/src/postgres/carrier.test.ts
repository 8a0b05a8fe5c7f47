import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../../testing/src/index.ts';
import { openChunk } from '../sealed-chunks.ts';
import { Vault } from '../vault.ts';
import { carriedRows } from './carrier.ts';

test('a carried file opens only with the key, and for its own attempt', async () => {
  vi.stubEnv('MILLRACE_KEY', undefined);
  const folder = temporaryFolder();
  const [vault, other] = ['key', 'other-key'].map((name) => new Vault(join(folder, name)));
  other.prepare();
  const rows = randomBytes(1000);
  writeFileSync(join(folder, 'rows'), rows);

  const { content } = (await carriedRows(vault, 'one', folder, ['rows']).next()).value;
  expect(await openChunk(vault, 'the files of attempt one', content)).toEqual(rows);
  expect(() => openChunk(other, 'the files of attempt one', content)).toThrow('Cannot decrypt');
  expect(() => openChunk(vault, 'the files of attempt two', content)).toThrow('Cannot decrypt');
});
