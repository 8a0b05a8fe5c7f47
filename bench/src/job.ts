import type { Fixture } from './fixtures.ts';

/** Runs `flows/NAME.flow.json`. */
export interface FlowSide {
  flow: string;
  /** By block, settings to add or replace, so that two sides differ in nothing else. */
  settings?: Readonly<Record<string, object>>;
  /** A file of the fixture, which each round finds in the output's place. */
  startsFrom?: string;
  writesToS3?: boolean;
}

/** Runs `scripts/NAME.mjs`, which gets the output's path and then the flow's inputs. */
export interface ScriptSide {
  script: string;
}

export interface Target {
  /** The most that the flow may take, as a multiple of the baseline's time. 2 for a script. */
  ratio?: number;
  seconds?: number;
  megabytes: number;
}

export interface Job {
  name: string;
  measured: FlowSide;
  baseline: FlowSide | ScriptSide;
  /** The file that each side writes. */
  output: string;
  /** Every round is a first run. Otherwise a side keeps its home folder from round to round. */
  hasFreshHome?: boolean;
  /** The usual size, and then the largest, if that is not to be ten times the usual. */
  sizes: readonly number[];
  target: Target;
  /** Names what the job needs and this machine cannot get. */
  lacks?(): Promise<string | undefined>;
  /** Sets up `size` records, for a run whose current folder is `folder`. */
  prepare(size: number, folder: string): Promise<Fixture>;
}

export const USUAL_MEGABYTES = 200;
