import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Measurement, measureProcess } from './measure.ts';
import { BENCH, CLI, LIBRARY } from './paths.ts';
import { measureOnServer } from './server/one-run.ts';

export const VIAS = ['cli', 'server', 'library'] as const;
export type Via = (typeof VIAS)[number];

export interface FlowRun {
  file: string;
  /** Holds `file`, and is where the flow's paths start. */
  folder: string;
  home: string;
  inputs: Readonly<Record<string, string>>;
  env: Readonly<Record<string, string>> | undefined;
}

export function measureFlow(via: Via, run: FlowRun): Promise<Measurement> {
  if (via === 'server') return measureOnServer(run);
  return measureProcess(
    (via === 'cli' ? cliArguments : libraryArguments)(run),
    run.folder,
    run.env,
  );
}

function cliArguments({ file, home, inputs }: FlowRun): string[] {
  const flags = Object.entries(inputs).flatMap(([name, value]) => ['--input', `${name}=${value}`]);
  return [CLI, 'run', file, '--home', home, ...flags];
}

function libraryArguments({ file, home, inputs }: FlowRun): string[] {
  const program = join(BENCH, 'src', 'run-by-library.mjs');
  return [program, pathToFileURL(LIBRARY).href, file, JSON.stringify({ home, inputs })];
}
