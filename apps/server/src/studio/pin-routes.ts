import { setting, z } from '@millrace/kit';
import { ApiError } from '../api/api-error.ts';
import { defineRoute, type Route } from '../api/route.ts';
import type { FlowLibrary, FlowServices } from '../flows/library.ts';
import { documentOf } from '../flows/source.ts';
import { Pins, pinnedRecords } from './pins.ts';

const NODE_ID = /^(?:\w{1,200}|trigger:[\w-]{1,64})$/;

const recordsSchema = z.array(setting.literal());

export function pinRoutes({ store }: FlowServices, library: FlowLibrary): Route[] {
  async function pinsOf(flow: string): Promise<Pins> {
    return new Pins(store.database, flow, documentOf((await library.find(flow)).draft));
  }

  const editing = { group: 'Studio', role: 'editor' } as const;
  return [
    defineRoute({
      ...editing,
      method: 'get',
      path: '/api/flows/:flow/pins',
      summary: "List a flow's pinned samples",
      reply: z.object({
        pins: z.record(z.string(), recordsSchema).describe("By a block's id, or `trigger:NAME`."),
      }),
      async handle({ params }) {
        const pins = [...(await (await pinsOf(params.flow)).read())];
        const parsed = pins.map(([node, json]) => [node, pinnedRecords(json)]);
        return { pins: Object.fromEntries(parsed) };
      },
    }),

    defineRoute({
      ...editing,
      method: 'put',
      path: '/api/flows/:flow/pins/:node',
      summary: "Pin records, to stand for a block's output or a trigger's starting record",
      audit: 'flow.pin',
      body: z.strictObject({
        records: recordsSchema.max(1000, 'A pin holds up to 1,000 records.'),
      }),
      async handle({ params: { flow, node }, body }) {
        if (!NODE_ID.test(node)) {
          throw new ApiError(400, 'A pin belongs to a block\'s id, or to "trigger:NAME".');
        }
        await (await pinsOf(flow)).put(node, body.records);
      },
    }),

    defineRoute({
      ...editing,
      method: 'delete',
      path: '/api/flows/:flow/pins/:node',
      summary: 'Remove a pin',
      audit: 'flow.unpin',
      handle: async ({ params }) => (await pinsOf(params.flow)).remove(params.node),
    }),
  ];
}
