import type { Value } from '@millrace/values';
import { type Route, type RoutedToken, valuesAlong } from '../text/routes.ts';
import { fieldNamed, fieldsUnder, sampledFields } from '../text/sampled-fields.ts';
import { meaningOf, spelledName, spelledPath } from '../text/spelling.ts';
import type { Trap, Trial } from './trap.ts';

/** Picks the known name that a name is most likely a slip for. */
export type Closest = (name: string, known: Iterable<string>) => string | undefined;

export function nameTraps(trial: Trial, closest: Closest): Trap[] {
  const traps: Trap[] = [];
  for (const [at, token] of trial.tokens.entries()) {
    if (token.from < (traps.at(-1)?.to ?? 0)) continue;
    const trap = unquotedName(at, token, trial) ?? unknownField(at, token, trial, closest);
    if (trap) traps.push(trap);
  }
  return traps;
}

function valuesOf(route: Route | undefined, { samples }: Trial): Value[] {
  return route ? samples.flatMap((sample) => valuesAlong(route, sample)) : [];
}

function isKnown(token: RoutedToken, trial: Trial): boolean {
  return fieldsUnder(valuesOf(token.context, trial)).has(meaningOf(token) ?? '');
}

function unquotedName(at: number, first: RoutedToken, trial: Trial): Trap | undefined {
  const { source, tokens } = trial;
  const isStep = tokens[at - 1]?.text === '.';
  const written = [...fieldsUnder(valuesOf(first.context, trial)).keys()]
    .filter((name) => source.startsWith(name, first.from) && spelledName(name) !== name)
    .sort((one, other) => other.length - one.length);

  for (const name of written) {
    const to = first.from + name.length;
    const parts = tokens.filter((token) => token.from >= first.from && token.to <= to);
    if (parts.at(-1)?.to !== to) continue;
    // As it stands it may be a sum of real fields, or a number, which cannot follow a dot.
    const names = parts.filter(({ type }) => type === 'name');
    const hasNeighbours = parts.some(
      (part, place) =>
        place > 0 && part.type !== 'operator' && parts[place - 1]?.type !== 'operator',
    );
    const readsWell = names.length > 0 ? names.every((part) => isKnown(part, trial)) : !isStep;
    if (readsWell && !hasNeighbours) continue;
    const message = `"${name}" is one field, so its name needs backticks.`;
    return { kind: 'unquotedName', from: first.from, to, message, fix: spelledName(name) };
  }
  return undefined;
}

function unknownField(
  at: number,
  token: RoutedToken,
  trial: Trial,
  closest: Closest,
): Trap | undefined {
  const { type, context, from, to } = token;
  const name = meaningOf(token);
  if (type !== 'name' || name === undefined || trial.tokens[at + 1]?.text === '(') return undefined;
  // A sample holds only some of the members of `$from` and the like.
  if (context?.variable !== undefined && context.names.length === 0) return undefined;
  const parents = valuesOf(context, trial);
  const known = fieldsUnder(parents);
  if (known.size === 0 || known.has(name)) return undefined;

  const slip = closest(name, known.keys());
  const likely = fieldNamed(name, sampledFields(parents))?.steps ?? (slip && [slip]);
  const message = `No sample has a field "${name}".`;
  return { kind: 'unknownField', from, to, message, ...(likely && { fix: spelledPath(likely) }) };
}
