import { excerpt, stringifyJson, type Value } from '@millrace/kit';

/** The records that a report shows going into and out of each block. */
export const SAMPLE_SIZE = 3;
const LONGEST_SAMPLE = 4000;

export function capped(record: Value): Value {
  return stringifyJson(record).length > LONGEST_SAMPLE ? excerpt(record, LONGEST_SAMPLE) : record;
}
