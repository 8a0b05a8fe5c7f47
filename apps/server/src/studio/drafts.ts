import { flowSchema } from '@millrace/flow';
import { entriesOf, type Fields, isFields, type Limits, type Value } from '@millrace/kit';

/* Parts of a draft, which may be wrong in any way. */

export function membersOf(value: Value | undefined): [string, Value][] {
  return isFields(value) ? entriesOf(value) : [];
}

/** The defaults, if any of its own is wrong. */
export function limitsOf({ limits }: Fields): Limits {
  const schema = flowSchema.shape.limits;
  return schema.safeParse(limits).data ?? schema.parse({});
}
