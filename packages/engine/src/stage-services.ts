import type { FlowNode, Stage } from '@millrace/flow';
import type { BlockContext, ConfiguredBlock } from '@millrace/kit';
import type { Checkpoints } from './commit/checkpoints.ts';
import type { Journal } from './commit/journal.ts';
import type { RunState } from './run-state.ts';

export type Node = FlowNode<ConfiguredBlock>;

/** What a step needs from the stage and the run around it. */
export interface StageServices {
  readonly run: RunState;
  readonly stage: Stage<ConfiguredBlock>;
  /** An earlier try committed it, and it runs again only to fill a table. */
  readonly isRefill: boolean;
  readonly journal: Journal;
  readonly checkpoints: Checkpoints;
  readonly signal: AbortSignal;
  readonly batchSize: number;
  /** In a preview: the most records that a source or a loop gives. */
  readonly previewRecords: number | undefined;
  /** Lets timers, sockets and signals through now and then. Throws once the stage is aborted. */
  breathe(now: number): Promise<void> | undefined;
  /** Cheap enough to ask for each record. */
  needsBreath(): boolean;
  contextFor(node: Node): Promise<BlockContext>;
}
