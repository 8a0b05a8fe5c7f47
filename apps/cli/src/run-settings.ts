import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RunSettings } from '@millrace/server';
import type { WorkerFlags } from './commands/serve.ts';

export function runSettings(flags: WorkerFlags, version: string): RunSettings {
  return {
    version,
    home: resolve(flags.home),
    files: resolve(flags.files),
    workers: flags.workers,
    workerMegabytes: flags.workerMemory,
    parts: flags.parts,
    drainSeconds: flags.drain,
    workerCommand: [
      fileURLToPath(new URL('cli.js', import.meta.url)),
      'server-worker',
      ...(flags.plugins ?? []).map((path) => `--plugins=${resolve(path)}`),
    ],
    environment: process.env,
  };
}
