import type { SampleRecord } from '@millrace/formula';
import { asList, isFields, parseJson } from '@millrace/values';
import { answer } from './answer.ts';
import type { Reply, Request } from './protocol.ts';

let samples: readonly SampleRecord[] = [];

function reply(message: Reply): void {
  self.postMessage(message);
}

function samplesIn(json: string): SampleRecord[] {
  return asList(parseJson(json, Infinity))
    .filter(isFields)
    .map(({ record = null, variables }) => ({
      record,
      variables: isFields(variables) ? variables : {},
    }));
}

self.addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    if (data.samples !== undefined) samples = samplesIn(data.samples);
    reply(await answer(data, samples));
  } catch (error) {
    reply({
      error: { message: error instanceof Error ? error.message : String(error) },
      traps: [],
    });
  }
});

reply('ready');
