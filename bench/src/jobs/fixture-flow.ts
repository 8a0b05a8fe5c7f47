import { join } from 'node:path';
import type { Fixture } from '../fixtures.ts';
import { measureProcess } from '../measure.ts';
import { BENCH, CLI } from '../paths.ts';

/** Runs one of the bench's flows to set a job up, or to read what it did. This is not timed. */
export async function runFixtureFlow(name: string, folder: string, env?: Fixture['env']) {
  const flow = join(BENCH, 'flows', `${name}.flow.json`);
  await measureProcess([CLI, 'run', flow, '--home', join(folder, 'fixture-home')], folder, env);
}
