import { randomUUID } from 'node:crypto';
import { FlowError } from '@millrace/flow';
import { DEFAULT_LIMITS, parseJson, stringifyJson, type Value } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { type Pool, patienceFor } from './pool.ts';
import type { PreviewRequest } from './runner.ts';

export function previewIn(pool: Pool, request: PreviewRequest): Promise<Value> {
  const { flow, texts, records, stage } = request;
  const given = { inputs: stringifyJson(request.inputs), record: stringifyJson(request.record) };
  return new Promise((resolve, reject) => {
    const hasStarted = pool.start({
      order: { type: 'preview', id: randomUUID(), flow, texts, records, stage, ...given },
      patienceSeconds: patienceFor(DEFAULT_LIMITS),
      runsAlone: false,
      onReport(report) {
        if (report.type === 'previewed') resolve(parseJson(report.result, Infinity));
        if (report.type === 'refused') reject(new FlowError(report.problems));
      },
      onLost(loss, wasAlone) {
        if (loss && wasAlone) reject(new ApiError(422, `The preview's worker ${loss.cause}`));
        else reject(new ApiError(503, "The preview's worker has ended. Try again."));
      },
    });
    if (!hasStarted) reject(new ApiError(503, 'Every worker is busy. Try again.'));
  });
}
