/* Runs the built command under a cap on its heap and its CPU time. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from '@millrace/testing';
import { expect, onTestFinished } from 'vitest';

const BUILD = process.env.MILLRACE_TEST_BUILD ?? 'dist';
const CLI = fileURLToPath(new URL(`../../../${BUILD}/cli.js`, import.meta.url));
export const HEAP_MEGABYTES = 512;
/** Many times what any case needs. It ends a command that would never stop. */
const CPU_SECONDS = 30;

export type Files = Record<string, string | Uint8Array>;

export function folderWith(files: Files): string {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Settles when the command ends, with a `code` of null if it met a cap. */
export function startCapped(
  folder: string,
  args: readonly string[],
  heapMegabytes = HEAP_MEGABYTES,
) {
  const node = [process.execPath, `--max-old-space-size=${heapMegabytes}`];
  const capped = `ulimit -c 0 && ulimit -t ${CPU_SECONDS} && exec "$@"`;
  const child = spawn('sh', ['-c', capped, 'sh', ...node, CLI, ...args], {
    cwd: folder,
    env: { ...process.env, MILLRACE_HOME: join(folder, 'home'), NO_COLOR: '1' },
  });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code], out, err]) => ({ code, said: out + err }),
  );
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  return ended;
}

export const flowText = (flow: object) => JSON.stringify({ version: 1, ...flow });

export async function runCapped(flow: object, files: Files = {}, heapMegabytes = HEAP_MEGABYTES) {
  const folder = folderWith({ ...files, 'job.flow.json': flowText(flow) });
  return startCapped(folder, ['run', 'job.flow.json'], heapMegabytes);
}

/** What a run that failed cleanly, and named this setting, ends with. */
export function refusalNaming(setting: string, code = 1) {
  return { code, said: expect.stringContaining(setting) };
}

export function successSaying(words: string) {
  return { code: 0, said: expect.stringContaining(words) };
}
