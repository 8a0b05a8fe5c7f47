import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ADMIN_TOKEN, BUILT_COMMAND } from '@millrace/server/test-server';
import { temporaryFolder } from '@millrace/testing';
import { findPostgres, startPostgres } from '@millrace/testing/databases';
import { newSharedStore } from '@millrace/testing/shared-store';
import { expect, onTestFinished, test } from 'vitest';
import { testCluster } from './rig.ts';

/** It has one flow, whose block `rows` reads the local disk. */
function folderWith(flow: string): string {
  const folder = temporaryFolder();
  const blocks = { rows: { type: 'file.read', with: { path: 'a.csv' } } };
  writeFileSync(join(folder, `${flow}.flow.json`), JSON.stringify({ version: 1, blocks }));
  return folder;
}

test.skipIf(!(await findPostgres()))(
  '"serve --flows" and "push" name the blocks that use a local disk',
  { timeout: 180_000 },
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const cluster = testCluster(await newSharedStore(postgres));
    const server = await cluster.addServer({ flags: ['--flows', folderWith('served')] });
    const msg = expect.stringContaining('The local disk is used by "rows".');
    expect(server.log).toContainEqual(
      expect.objectContaining({ level: 'warn', flow: 'served', msg }),
    );

    const env = { ...process.env, MILLRACE_URL: server.url, MILLRACE_TOKEN: ADMIN_TOKEN };
    const command = [BUILT_COMMAND, 'push', '.', '--publish'];
    const options = { env, cwd: folderWith('pushed') };
    const { stdout } = await promisify(execFile)(process.execPath, command, options);
    expect(stdout).toContain('pushed: The local disk is used by "rows".');
  },
);
