import type { Fields, Value } from '@millrace/values';
import { createContext } from 'react';

/** A record that reaches the inspected block, and what its formulas would see beside it. */
export interface Sample {
  record: Value;
  /** Without the `$`: `from`, `input`, `vars`, `after`, `run` and `index`, where they are known. */
  variables: Fields;
}

export interface SampleScope {
  samples: readonly Sample[];
  /** The one that live results are shown for. */
  current: number;
  /** What may follow `$from.`, `$after.`, `$input.` and `$vars.`, whether or not there are samples. */
  names: Readonly<Record<'from' | 'after' | 'input' | 'vars', readonly string[]>>;
  /** The block's own variables, such as `pointer`. */
  own: readonly string[];
  /** What the block gives on its main port, for a setting that names a field of those. */
  outputs?: readonly Value[];
}

export const SampleContext = createContext<SampleScope>({
  samples: [],
  current: 0,
  names: { from: [], after: [], input: [], vars: [] },
  own: [],
});
