import { routedTokens, type SampleRecord } from '../text/routes.ts';
import { formulaSpans, type Syntax } from '../text/tokens.ts';
import { type Closest, nameTraps } from './names.ts';
import { operatorTraps } from './operators.ts';
import type { Trap } from './trap.ts';

export type { Trap };

/**
 * The traps that a formula or a template falls into on these samples, in the order of its text. It
 * need not parse. Parts of it are evaluated, so this runs away if the formula does.
 */
export async function trapsIn(
  source: string,
  syntax: Syntax,
  samples: readonly SampleRecord[],
  closest: Closest,
): Promise<Trap[]> {
  const traps: Trap[] = [];
  for (const { from, to } of formulaSpans(source, syntax)) {
    const formula = source.slice(from, to);
    const trial = { source: formula, tokens: routedTokens(formula, 'formula'), samples };
    for (const trap of [...nameTraps(trial, closest), ...(await operatorTraps(trial))]) {
      traps.push({ ...trap, from: from + trap.from, to: from + trap.to });
    }
  }
  return traps.sort((one, other) => one.from - other.from);
}
