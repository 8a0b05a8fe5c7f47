import { keepsState } from '@millrace/engine';
import { DEFAULT_LIMITS } from '@millrace/kit';
import type { Flow } from '../worker/flow-cache.ts';
import { patienceFor } from './pool.ts';

const DEFAULT_CONCURRENCY = 16;

export interface FlowLimits {
  concurrency: number;
  patienceSeconds: number;
}

/** The runs of a flow that is gone, or no longer passes its check, start only to say so. */
export function limitsOf(flow: Flow | undefined): FlowLimits {
  if (!flow) return { concurrency: 1, patienceSeconds: patienceFor(DEFAULT_LIMITS) };
  const { document, nodes } = flow;
  return {
    concurrency: document.concurrency ?? (nodes.some(keepsState) ? 1 : DEFAULT_CONCURRENCY),
    patienceSeconds: patienceFor(document.limits),
  };
}
