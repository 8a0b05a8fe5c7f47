import { type SampledField, sampledFields } from '@millrace/formula';
import { excerpt, stringifyJson, type Value, withField } from '@millrace/values';
import type { Sample } from '../editor/samples/sample-context.ts';

/** One form may show a few sets at once, such as a block's input and its output. */
const MOST_SETS = 4;

const firstByContent = new Map<string, readonly Sample[]>();
const firstByIdentity = new WeakMap<readonly Sample[], readonly Sample[]>();
const known = new WeakMap<readonly Sample[], SampledField[]>();

/**
 * Every edit brings a new preview, mostly of the same records. This gives the list that they first
 * came in, so that the other formulas of a form are not worked out again.
 */
export function steady(samples: readonly Sample[]): readonly Sample[] {
  const seen = firstByIdentity.get(samples);
  if (seen) return seen;
  // Each preview is a run of its own, so `$run` always differs.
  const content = stringifyJson(
    samples.map(({ record, variables }) => [record, withField(variables, 'run', null)]),
  );
  const first = firstByContent.get(content) ?? samples;
  firstByIdentity.set(samples, first);
  firstByContent.delete(content);
  firstByContent.set(content, first);
  for (const old of [...firstByContent.keys()].slice(0, -MOST_SETS)) firstByContent.delete(old);
  return first;
}

/** Worked out once for all the inputs of a form. */
export function fieldsOf(given: readonly Sample[]): SampledField[] {
  const samples = steady(given);
  const fields = known.get(samples) ?? sampledFields(samples.map(({ record }) => record));
  known.set(samples, fields);
  return fields;
}

/** The first value that says something. */
export function exampleOf(values: readonly Value[]): string {
  const example = values.find((value) => value !== null && value !== '') ?? values[0];
  return example === undefined ? '' : excerpt(example, 40);
}
