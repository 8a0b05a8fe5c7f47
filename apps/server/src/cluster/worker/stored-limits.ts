import { FlowError } from '@millrace/flow';
import type { SqlStore } from '@millrace/store';
import { type FlowLimits, limitsOf } from '../../runner/flow-limits.ts';
import { FlowCache } from '../../worker/flow-cache.ts';

export type LimitsOf = (flow: string) => Promise<FlowLimits>;

/** By the flow's version in the store, so that all processes go by the same. */
export function storedLimits(store: SqlStore): LimitsOf {
  const flows = new FlowCache(store);
  return async (flow) => {
    try {
      return limitsOf(await flows.checked(flow));
    } catch (error) {
      if (error instanceof FlowError) return limitsOf(undefined);
      throw error;
    }
  };
}
