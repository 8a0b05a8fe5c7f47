/* Requests on an editor's behalf. Each is the preview of a one-block flow, so a worker sends it. */
import { FlowError } from '@millrace/flow';
import {
  entriesOf,
  type Fields,
  fieldsFrom,
  setting,
  stringifyJson,
  type Value,
  z,
} from '@millrace/kit';
import type { Caller } from '../../access/caller.ts';
import { requireAuthority } from '../../flows/authority.ts';
import { examine } from '../../flows/examine.ts';
import type { Runner } from '../../runner/runner.ts';

/** A person is waiting. */
const IMPATIENT = { timeoutSeconds: 20, retry: { times: 1, maxWaitSeconds: 3 } };
const LIST_SETTINGS = ['records', 'paging', 'missingRecords', 'incremental'];
const MOST_RECORDS = 1000;

const reportSchema = z.object({
  error: z.object({ cause: z.string() }).optional(),
  blocks: z.object({
    probe: z.object({ samples: z.object({ out: z.array(setting.literal()) }) }).optional(),
  }),
});

const replySchema = z.object({
  headers: z.record(z.string(), z.string().catch('')),
  body: setting.literal(),
});

export type ProbedReply = z.output<typeof replySchema>;

/** The API, or the settings, gave nothing to work from. */
export class ProbeFailure extends Error {}

/** Both take the settings of an `http.list`, and throw a `ProbeFailure`. */
export interface Probe {
  reply(settings: Fields): Promise<ProbedReply>;
  records(settings: Fields): Promise<Value[]>;
}

export interface Asker {
  caller: Caller;
  flow: string;
  /** As the flow declares them. */
  inputs: Fields;
  record: Value;
  signal: AbortSignal;
}

export function probeFor(runner: Runner, { caller, flow, inputs, record, signal }: Asker): Probe {
  async function outputOf(type: string, settings: Fields): Promise<Value[]> {
    const probe = { type, with: { ...settings, ...IMPATIENT } };
    const text = stringifyJson({ version: 1, inputs, blocks: { probe } });
    const examined = examine(flow, { [flow]: text });
    requireAuthority(caller, examined);
    try {
      if (!examined.checked) throw new FlowError(examined.problems);
      signal.throwIfAborted();
      const { texts } = examined;
      const preview = { flow, texts, inputs: {}, record, records: MOST_RECORDS, signal };
      const { error, blocks } = reportSchema.parse(await runner.preview(preview));
      if (error) throw new ProbeFailure(error.cause);
      return blocks.probe?.samples.out ?? [];
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      throw new ProbeFailure(error.problems.map(({ message }) => message).join(' '));
    }
  }

  return {
    async reply(settings) {
      const request = without(settings, LIST_SETTINGS);
      const reading = { reply: 'full', replyFormat: 'json', readOnly: true };
      const [reply] = await outputOf('http.request', { ...request, ...reading });
      if (reply === undefined) throw new ProbeFailure("One of the block's rules skips the reply.");
      return replySchema.parse(reply);
    },
    records: (settings) => outputOf('http.list', settings),
  };
}

/** For a guess, which the API is free to refuse. */
export function ignoreFailure(error: unknown): undefined {
  if (error instanceof ProbeFailure) return undefined;
  throw error;
}

export function without(fields: Fields, names: readonly string[]): Fields {
  return fieldsFrom(entriesOf(fields).filter(([name]) => !names.includes(name)));
}

/** A template that gives this value. What an API sent must never be read as a formula. */
export function asTemplate(value: Value): Value {
  return typeof value === 'string' ? `{{ ${stringifyJson(value)} }}` : value;
}
