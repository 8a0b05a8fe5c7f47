import type { Environment } from '@millrace/host';

/** How a process that runs flows is set up. An area reads variables of its own from `environment`. */
export interface RunSettings {
  /** Millrace's version. */
  version: string;
  home: string;
  /** Flows' local paths stay inside this folder. */
  files: string;
  /** The most worker processes that run flows. */
  workers: number;
  /** The heap of each. */
  workerMegabytes: number;
  /** How long a shutdown waits for runs to end. */
  drainSeconds: number;
  /** The script and arguments that start a worker. */
  workerCommand: readonly [script: string, ...args: string[]];
  /** False leaves queued runs to the other processes of a shared store. */
  takesRuns?: boolean;
  /** On a shared store: the parts of split sources that it reads at once. */
  parts?: number | undefined;
  environment: Environment;
}

/** How a server is set up. */
export interface Settings extends RunSettings {
  /** A folder of flow files to publish at the start. */
  flows?: string | undefined;
  /** The folder of the built canvas. */
  canvas: string;
  /** The folder of the example flows. */
  examples: string;
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** The address at which people reach it, where that is not `host` and `port`. */
  publicUrl?: string | undefined;
}
