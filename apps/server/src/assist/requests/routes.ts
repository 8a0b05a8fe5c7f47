import { isFields, setting, z } from '@millrace/kit';
import { ApiError } from '../../api/api-error.ts';
import { type Call, defineRoute, type Route } from '../../api/route.ts';
import type { Services } from '../../services.ts';
import { type Probe, ProbeFailure, probeFor } from './probe.ts';
import { proposeIncremental } from './propose-incremental.ts';
import { proposeList } from './propose-list.ts';

const fields = setting.literal().refine(isFields, 'Expected an object.');

const askedSchema = z.strictObject({
  settings: fields.describe('Those of an `http.list`.'),
  inputs: fields.prefault({}).describe("The flow's `inputs`, whose defaults are used."),
  record: setting.literal().prefault({}).describe('The record that reaches the block.'),
  mayPost: z.boolean().default(false).describe('A POST only reads, and may be sent a few times.'),
});

const failure = z.string().optional().describe('Why there is no proposal.');

const common = {
  method: 'post',
  group: 'Proposals',
  role: 'editor',
  audit: 'flow.propose',
  body: askedSchema,
} as const;

export function proposalRoutes({ runner }: Services): Route[] {
  async function answer<Proposal>(
    {
      caller,
      params,
      body,
      response,
    }: Call<{ flow: string }, unknown, z.output<typeof askedSchema>>,
    propose: (settings: typeof body.settings, probe: Probe) => Promise<Proposal>,
  ): Promise<{ proposal?: Proposal; failure?: string }> {
    const { settings, inputs, record, mayPost } = body;
    const { method = 'GET' } = settings;
    if (method !== 'GET' && !(method === 'POST' && mayPost)) {
      throw new ApiError(400, 'Only a GET is sent, or with "mayPost" a POST.');
    }
    const leaving = new AbortController();
    response.once('close', () => leaving.abort(new ApiError(400, 'The caller has left.')));
    const asker = { caller, flow: params.flow, inputs, record, signal: leaving.signal };
    try {
      return { proposal: await propose(settings, probeFor(runner, asker)) };
    } catch (error) {
      if (error instanceof ProbeFailure) return { failure: error.message };
      throw error;
    }
  }

  return [
    defineRoute({
      ...common,
      path: '/api/flows/:flow/proposals/list',
      summary: "Fetch a list's first page, and propose its `records` and `paging`",
      reply: z.object({
        failure,
        proposal: z
          .object({
            settings: fields.describe('Those that were given, with what was found.'),
            count: z.int().describe('The records on the first page.'),
            isConfirmed: z
              .boolean()
              .describe('The reply names the next page, or that was fetched.'),
            removed: z.array(z.string()).describe('Query parameters that skipped earlier pages.'),
            changeField: z.string().optional().describe('It tells when a record last changed.'),
          })
          .optional(),
      }),
      handle: (call) => answer(call, proposeList),
    }),

    defineRoute({
      ...common,
      path: '/api/flows/:flow/proposals/incremental',
      summary: 'Propose `incremental` for a list, and try likely query parameters for `$pointer`',
      reply: z.object({
        failure,
        proposal: z
          .object({
            incremental: fields,
            parameter: z
              .object({ name: z.string(), value: z.string() })
              .optional()
              .describe('Absent if the API heeded none.'),
            tried: z.array(z.string()),
          })
          .optional(),
      }),
      handle: (call) => answer(call, proposeIncremental),
    }),
  ];
}
