import { DataError } from './errors.ts';

export interface Limits {
  /** Blocks in one flow, its sub-flows included. */
  blocks: number;
  /** Size of one record or one API page, after decompression. */
  recordMegabytes: number;
  /** Lists and objects inside one another. */
  nesting: number;
  /** Time for one evaluation of one formula. */
  formulaSeconds: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  blocks: 2000,
  recordMegabytes: 64,
  nesting: 200,
  formulaSeconds: 10,
};

/** Values are walked by recursion, and much deeper ones would overflow the stack. */
export const MOST_NESTING = 1000;

export function tooDeep(nesting: number): DataError {
  const advice =
    nesting < MOST_NESTING
      ? `The flow's "limits.nesting" raises the limit.`
      : 'That is the most that "limits.nesting" allows.';
  return new DataError(`The value is nested more than ${nesting} levels deep. ${advice}`);
}
