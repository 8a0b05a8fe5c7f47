import type { Expression } from '@millrace/formula';
import type { z } from 'zod';
import type { DictionaryPin } from './dictionary.ts';
import type { Incremental } from './incremental.ts';
import type { Split } from './split.ts';

/**
 * How the engine drives a block.
 * - `source`: gives pages of records for each record that it gets.
 * - `transform`: answers each record with none, one or a few.
 * - `sink`: takes records, and publishes them when its stage commits.
 * - `loop` and `repeat`: send records through a body, then pass the incoming one on.
 * - `call`: is replaced by the blocks of another flow.
 */
export type BlockKind = 'source' | 'transform' | 'sink' | 'loop' | 'repeat' | 'call';

/** What the checker and the planner must know about a block with given settings. */
export interface Traits {
  /** Output ports, the main one first. The default follows the kind; `error` is added for you. */
  outputs?: readonly string[];
  /**
   * `changes`: it alters something outside, so a preview skips it. `shows`: people see each call.
   * Either way it never runs ahead of a later block that could end the work early.
   */
  effect?: 'changes' | 'shows';
  /** How it can end work early: by being full, or by ending the stage, the run or a loop. */
  exit?: 'limit' | 'stop' | 'fail' | 'loop';
  /** Each record goes all the way downstream before the block gets the next. */
  oneAtATime?: boolean;
  /** Records in progress at once. The order of the output is kept. */
  concurrency?: number;
  /** The variable that it writes. */
  writes?: string;
  /** It makes one record out of many, so `$from` cannot reach through it. */
  combines?: boolean;
  /** Ports whose records come from no incoming one, so `$from` cannot reach through them. */
  originates?: readonly string[];
  /**
   * It has more to give once its input has ended, through `release`: the `records` that it got, or
   * `results` of its own. In a loop, the input ends with each visit.
   */
  holds?: 'records' | 'results' | undefined;
  /** For a loop: the block of its body whose records it collects. */
  collect?: string;
  /** For a call: the other flow, and the inputs that it is given. */
  calls?: { flow: string; inputs: ReadonlyMap<string, Expression> };
  /** Its records are the flow's result, which a calling flow receives. */
  returns?: boolean;
  /** It answers the call that started the run. */
  responds?: boolean;
  /** It works on each record alone and touches nothing outside, so runs can share its instance. */
  isPure?: boolean;
  /** The columns of its records where they are known ahead; `same` if records pass unchanged. */
  columns?: readonly string[] | 'same';
  /** Settings that are worked out once for the run, and so cannot read a record. */
  perRun?: readonly string[];
  /** A name for what it overwrites, such as a path. Two blocks of a flow may not share one. */
  target?: string;
  /** The dictionary that it applies. */
  dictionary?: DictionaryPin | undefined;
  /** The reference table that it reads. That takes the place of a `table` input. */
  reference?: string | undefined;
  /** For a source that keeps a pointer. */
  incremental?: Incremental | undefined;
  /** For a source that is read in parts, several at once. */
  split?: Split | undefined;
  /** Why it cannot be behind an incremental source, and what to do instead. */
  refusesIncremental?: string | undefined;
  /** The same, for a source that gives single changed records rather than whole changed files. */
  refusesChangedRecords?: string | undefined;
  /** What a replayed reject would replace here: all of the output, or one record of it. */
  overwrites?: 'everything' | 'record' | undefined;
}

/** A block's description: enough to check a flow, draw a form and write a reference page. */
export interface BlockSpec<Configured extends ConfiguredSpec = ConfiguredSpec> {
  type: string;
  kind: BlockKind;
  title: string;
  family: string;
  /** The name of a Lucide icon. */
  icon: string;
  description: string;
  settings: z.ZodType;
  /** Whether it has a `table` input, which is read whole before the first record. */
  hasTable: boolean;
  /** Variables that it gives to its own formulas, without the `$`. */
  variables: readonly string[];
  /** Valid settings, shown in the reference and checked by a test. */
  example: Readonly<Record<string, unknown>>;
  configure(settings: unknown): { block: Configured } | { issues: readonly z.core.$ZodIssue[] };
}

export interface ConfiguredSpec {
  /** Parsed settings, with their formulas compiled. */
  settings: unknown;
  traits: Traits;
  /** One line that says what these settings do. */
  summary: string;
}
