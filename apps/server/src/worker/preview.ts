import { executeFlow, type LogEntry } from '@millrace/engine';
import { FlowError } from '@millrace/flow';
import { isFields, messageOf, parseJson, stringifyJson, toValue } from '@millrace/kit';
import { sourceFrom } from '../flows/source.ts';
import type { WorkerHost } from './host.ts';
import type { PreviewOrder } from './messages.ts';

export const LONGEST_PREVIEW_SECONDS = 60;
const MOST_LINES = 200;
const MOST_CHARACTERS = 16 * 2 ** 20;

export function preview(order: PreviewOrder, host: WorkerHost, signal: AbortSignal) {
  const { id, flow, texts, records, stage } = order;
  return reportPreview(id, host, async () => {
    const logs: LogEntry[] = [];
    const inputs = parseJson(order.inputs);
    const result = await host.withOptions((hosted) =>
      executeFlow(sourceFrom(flow, texts), {
        ...hosted,
        ...{ stage, signal, preview: records, timeoutSeconds: LONGEST_PREVIEW_SECONDS },
        inputs: isFields(inputs) ? inputs : {},
        record: parseJson(order.record),
        onLog: (entry) => void (logs.length < MOST_LINES && logs.push(entry)),
      }),
    );
    return stringifyJson(toValue({ ...result, logs }));
  });
}

/** Tells the server the JSON that `work` gives, or why there is none. */
export async function reportPreview(id: string, host: WorkerHost, work: () => Promise<string>) {
  try {
    const result = await work();
    if (result.length > MOST_CHARACTERS) {
      throw new Error('The preview is over 16 MB. Ask for fewer records.');
    }
    host.report({ type: 'previewed', id, result });
  } catch (error) {
    const problems = error instanceof FlowError ? error.problems : [{ message: messageOf(error) }];
    host.report({ type: 'refused', id, problems: [...problems] });
  }
}
