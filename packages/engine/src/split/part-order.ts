/* All that another process needs in order to read one part. It needs neither the flow nor the run. */
import { type FlowNode, flowSchema, usesOf } from '@millrace/flow';
import {
  type Fields,
  fieldsFrom,
  isFields,
  parseJson,
  type Scope,
  setting,
  stringifyJson,
  type Value,
  z,
} from '@millrace/kit';

const orderSchema = z.object({
  block: z.object({
    id: z.string(),
    stateId: z.string(),
    type: z.string(),
    settings: setting.literal(),
  }),
  run: z.object({
    id: z.string(),
    flow: z.string(),
    mode: z.enum(['incremental', 'full']),
    trigger: z.string(),
    startedAt: z.string(),
  }),
  limits: flowSchema.shape.limits,
  record: setting.literal(),
  /** Those that the block's formulas read, and `$part`. */
  variables: z.custom<Fields>(isFields),
  /** The pointer under which an earlier run's deliveries are known. */
  earlierPointer: z.string().nullable(),
});

export type PartOrder = z.output<typeof orderSchema>;

export function writeOrder({ limits, ...order }: PartOrder): string {
  return stringifyJson({ ...order, limits: { ...limits } });
}

export function readOrder(text: string): PartOrder {
  return orderSchema.parse(parseJson(text));
}

export function variablesReadBy(node: FlowNode, scope: Scope): Fields {
  const names = new Set(['pointer', 'until', ...usesOf(node).map(({ name }) => name)]);
  const read = [...names].map((name): [string, Value | undefined] => [name, scope.variable(name)]);
  return fieldsFrom(read);
}
