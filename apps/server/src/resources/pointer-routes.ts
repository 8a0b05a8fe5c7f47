import { withPointerControl } from '@millrace/engine';
import {
  type Pointer,
  type PointerChoice,
  type PointerControl,
  pointerRecord,
  setting,
  z,
} from '@millrace/kit';
import { pointersOfFlow } from '@millrace/store/server/flow-pointers';
import { findFlow } from '@millrace/store/server/flows';
import { ApiError } from '../api/api-error.ts';
import { type Call, defineRoute, type Route } from '../api/route.ts';
import { blockIdsIn } from '../flows/block-ids.ts';
import type { Services } from '../services.ts';

const group = 'Pointers';

const block = z.string().min(1).describe('The source.');
const scope = z
  .string()
  .min(1)
  .optional()
  .describe("Only the pointers with this value in their scope, such as a parent's id.");

const pointersSchema = z.object({
  pointers: z.array(setting.literal()).describe('`{ flow, block, scope, kind, value, updatedAt }`'),
});

export function pointerRoutes({ store, flows }: Services): Route[] {
  /** A deleted flow counts, as it keeps its pointers. */
  async function requireFlow(id: string): Promise<void> {
    if (!(await findFlow(store.database, id))) throw new ApiError(404, `There is no flow "${id}".`);
  }

  async function change(
    { params: { flow }, body, audit }: Call<{ flow: string }, unknown, Omit<PointerChoice, 'flow'>>,
    work: (control: PointerControl, choice: PointerChoice) => Promise<Pointer[]>,
  ) {
    await requireFlow(flow);
    const choice = { flow, block: body.block, scope: body.scope };
    const ids = blockIdsIn(flows, flow);
    const changed = await withPointerControl(
      store,
      (control) => work(control, choice),
      () => ids,
    );
    audit({ block: body.block ?? '*', pointers: changed.length });
    return { pointers: changed.map(pointerRecord) };
  }

  const changing = { method: 'post', group, role: 'operator', reply: pointersSchema } as const;

  return [
    defineRoute({
      method: 'get',
      path: '/api/flows/:flow/pointers',
      group,
      summary: "List a flow's pointers",
      role: 'viewer',
      query: z.strictObject({
        block: block.optional(),
        limit: z.coerce.number().int().min(1).max(1000).default(200),
        offset: z.coerce.number().int().min(0).default(0),
      }),
      reply: pointersSchema.extend({ hasMore: z.boolean() }),
      async handle({ params: { flow }, query }) {
        await requireFlow(flow);
        const { limit } = query;
        const ids = blockIdsIn(flows, flow);
        const page = ids.choosing({ ...query, limit: limit + 1 });
        const found = await pointersOfFlow(store.database, flow, page);
        const pointers = found
          .slice(0, limit)
          .map((pointer) => pointerRecord(ids.showing(pointer)));
        return { pointers, hasMore: found.length > limit };
      },
    }),

    defineRoute({
      ...changing,
      path: '/api/flows/:flow/pointers/set',
      summary: 'Move a pointer; the records from there on are delivered again',
      audit: 'pointer.set',
      body: z.strictObject({
        block,
        scope,
        value: setting
          .literal()
          .refine((value) => value !== null, 'To clear a pointer, reset it.')
          .describe('A time, a number or a token.'),
      }),
      handle: (call) => change(call, (control, choice) => control.set(choice, call.body.value)),
    }),

    defineRoute({
      ...changing,
      path: '/api/flows/:flow/pointers/rewind',
      summary: 'Move a pointer back',
      audit: 'pointer.rewind',
      body: z.strictObject({
        block,
        scope,
        amount: z.int().min(0).describe('Seconds for a time; for a number, how many.'),
      }),
      handle: (call) => change(call, (control, choice) => control.rewind(choice, call.body.amount)),
    }),

    defineRoute({
      ...changing,
      path: '/api/flows/:flow/pointers/reset',
      summary: 'Remove pointers, so that the next run is a full one',
      audit: 'pointer.reset',
      body: z.strictObject({ block: block.optional(), scope }),
      handle: (call) => change(call, (control, choice) => control.reset(choice)),
    }),
  ];
}
