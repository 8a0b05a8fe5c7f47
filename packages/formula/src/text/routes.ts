import { type Fields, getField, isFields, type Value } from '@millrace/values';
import { meaningOf } from './spelling.ts';
import { CLOSERS, endsValue, OPENERS, type Syntax, type Token, tokensOf } from './tokens.ts';

/** A record, and the variables that a formula would see beside it, without their `$`. */
export interface SampleRecord {
  record: Value;
  variables: Fields;
}

/** Where a path leads, its filters aside: from the record, or from a variable. */
export interface Route {
  variable?: string;
  names: readonly string[];
}

/** A route is absent where the text alone does not tell, as after a call or a wildcard. */
export interface RoutedToken extends Token {
  /** What `$` is here, and so what a name here is a field of. */
  context: Route | undefined;
  /** What the path that ends with this token gives. */
  route: Route | undefined;
}

const RECORD: Route = { names: [] };

/** What holds inside one pair of brackets. */
interface Level {
  context: Route | undefined;
  /** A filter or a sort gives what it was applied to. */
  gives?: Route | undefined;
}

/** The tokens but for comments, each with the place in the data that it is about. */
export function routedTokens(source: string, syntax: Syntax): RoutedToken[] {
  const routed: RoutedToken[] = [];
  let outer: Level[] = [];
  let level: Level = { context: RECORD };

  for (const token of tokensOf(source, syntax)) {
    if (token.type === 'comment') continue;
    const previous = routed.at(-1);
    const isStep = previous?.type === 'operator' && previous.text === '.';
    const context = isStep ? routed.at(-2)?.route : level.context;
    let route = routeOf(token, context, isStep);

    if (token.type === 'open') {
      outer = [];
      level = { context: RECORD };
    } else if (token.type === 'operator' && OPENERS.includes(token.text)) {
      outer.push(level);
      level = levelInside(token.text, context, routed);
    } else if (token.type === 'operator' && CLOSERS.includes(token.text)) {
      route = level.gives;
      level = outer.pop() ?? level;
    } else if (token.text === '|') {
      // The parts of a transform each have a context of their own.
      level = { context: undefined };
    }
    routed.push({ ...token, context: token.type === 'close' ? level.context : context, route });
  }
  return routed;
}

function routeOf(token: Token, context: Route | undefined, isStep: boolean): Route | undefined {
  const { type, text } = token;
  if (type === 'variable') {
    if (text === '$') return context;
    return text === '$$' ? RECORD : { variable: text.slice(1), names: [] };
  }
  const name = type === 'name' || isStep ? meaningOf(token) : undefined;
  if (!context || name === undefined) return undefined;
  return { ...context, names: [...context.names, name] };
}

function levelInside(bracket: string, context: Route | undefined, before: RoutedToken[]): Level {
  const previous = before.at(-1);
  if (previous?.text === '^') {
    const sorted = before.at(-2)?.route;
    return { context: sorted, gives: sorted };
  }
  if (!previous || !endsValue(previous)) return { context };
  if (bracket === '[') return { context: previous.route, gives: previous.route };
  // A call's arguments see what its name sees; a grouping sees what is grouped.
  return { context: bracket === '(' ? previous.context : previous.route };
}

/** Everything that the route leads to in one sample, with each list opened into its items. */
export function valuesAlong({ variable, names }: Route, sample: SampleRecord): Value[] {
  const start = variable === undefined ? sample.record : getField(sample.variables, variable);
  return names.reduce(
    (values, name) =>
      values.flatMap((value) => itemsOf(isFields(value) ? getField(value, name) : undefined)),
    itemsOf(start),
  );
}

function itemsOf(value: Value | undefined): Value[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value.flatMap(itemsOf) : [value];
}
