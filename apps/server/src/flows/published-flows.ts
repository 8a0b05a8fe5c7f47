import type { CheckedFlow, FlowSource } from '@millrace/flow';
import type { ConfiguredBlock } from '@millrace/kit';
import type { Core } from '../services.ts';

/** A flow's current version. It is a new object whenever it, or a flow that it calls, changes. */
export interface PublishedFlow {
  readonly id: string;
  readonly version: number;
  /** Whether its triggers fire. A person can run it either way. */
  readonly isActive: boolean;
  readonly source: FlowSource;
  /** With `document.triggers`. */
  readonly checked: CheckedFlow<ConfiguredBlock>;
}

/** Every published flow, in memory. A `flow` event follows each change. */
export interface PublishedFlows {
  get(id: string): PublishedFlow | undefined;
  all(): Iterable<PublishedFlow>;
}

export async function loadPublishedFlows(_core: Core): Promise<PublishedFlows> {
  return { get: () => undefined, all: () => [] };
}
