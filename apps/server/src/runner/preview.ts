import { randomUUID } from 'node:crypto';
import { FlowError, parseInOrder } from '@millrace/flow';
import { DEFAULT_LIMITS, stringifyJson, type Value } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import type { PreviewOrder, SamplesOrder } from '../worker/messages.ts';
import { type Pool, patienceFor } from './pool.ts';
import type { PreviewRequest } from './runner.ts';

export function previewIn(pool: Pool, request: PreviewRequest): Promise<Value> {
  const { flow, texts, records, stage, signal } = request;
  const given = { inputs: stringifyJson(request.inputs), record: stringifyJson(request.record) };
  const id = randomUUID();
  return resultOf({ type: 'preview', id, flow, texts, records, stage, ...given }, pool, signal);
}

/** Throws a `FlowError` where the flow, or what it was given, is the cause. */
export async function resultOf(
  order: PreviewOrder | SamplesOrder,
  pool: Pool,
  signal: AbortSignal | undefined,
): Promise<Value> {
  const json = await new Promise<string>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => pool.cancel(order.id));
    const hasStarted = pool.start({
      order,
      patienceSeconds: patienceFor(DEFAULT_LIMITS),
      runsAlone: false,
      onReport(report) {
        if (signal?.aborted) reject(signal.reason);
        else if (report.type === 'previewed') resolve(report.result);
        else if (report.type === 'refused') reject(new FlowError(report.problems));
      },
      onLost(loss, wasAlone) {
        const message = `The preview's worker ${loss?.cause}`;
        if (loss && wasAlone) reject(new FlowError([{ message }]));
        else reject(new ApiError(503, "The preview's worker has ended. Try again."));
      },
    });
    if (!hasStarted) reject(new ApiError(503, 'Every worker is busy. Try again.'));
  });
  return parseInOrder(json, Number.POSITIVE_INFINITY);
}
