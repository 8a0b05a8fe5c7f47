import { type SampledField, sampledFields } from '@millrace/formula';
import { excerpt, type Value } from '@millrace/values';
import type { Sample } from '../editor/samples/sample-context.ts';

const known = new WeakMap<readonly Sample[], SampledField[]>();

/** Worked out once for all the inputs of a form. */
export function fieldsOf(samples: readonly Sample[]): SampledField[] {
  const fields = known.get(samples) ?? sampledFields(samples.map(({ record }) => record));
  known.set(samples, fields);
  return fields;
}

/** The first value that says something. */
export function exampleOf(values: readonly Value[]): string {
  const example = values.find((value) => value !== null && value !== '') ?? values[0];
  return example === undefined ? '' : excerpt(example, 40);
}
