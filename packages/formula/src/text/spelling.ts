import { CONSTANTS, type Span, type Token, WORD_OPERATORS } from './tokens.ts';

/** Steps into a record. A number is a place in a list. */
export type FieldSteps = readonly (string | number)[];

const PLAIN_NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;
const RESERVED = new Set([...WORD_OPERATORS, ...CONSTANTS, 'function', 'λ']);

/** One step of a path. A name that holds a backtick can only be looked up. */
export function spelledName(name: string): string {
  if (name.includes('`')) return `$lookup($, ${spelledText(name)})`;
  return PLAIN_NAME.test(name) && !RESERVED.has(name) ? name : `\`${name}\``;
}

/** The formula that reads a field. No steps are the whole record. */
export function spelledPath(steps: FieldSteps): string {
  const path = steps.reduce<string>((before, step) => {
    if (typeof step === 'number') return `${before || '$'}[${step}]`;
    return before ? `${before}.${spelledName(step)}` : spelledName(step);
  }, '');
  return path || '$';
}

/** JSONata has JSON's escapes, so a single quote cannot be escaped: it takes double quotes. */
export function spelledText(text: string): string {
  const json = JSON.stringify(text);
  return text.includes("'") ? json : `'${json.slice(1, -1).replaceAll('\\"', '"')}'`;
}

/** What a name or a string stands for, without its quotes. Nothing for a malformed string. */
export function meaningOf({ type, text }: Token): string | undefined {
  if (type === 'name') return text.replace(/^`([^`]*)`?$/, '$1');
  const inside = type === 'string' ? /^(["'])(.*)\1$/s.exec(text)?.[2] : undefined;
  if (inside === undefined) return undefined;
  const escaped = inside.replace(/\\.|[^\\]+/gs, (part) =>
    part.startsWith('\\') ? part : JSON.stringify(part).slice(1, -1),
  );
  try {
    return JSON.parse(`"${escaped}"`);
  } catch {
    return undefined;
  }
}

export interface Replacement extends Span {
  text: string;
}

/** The replacements may come in any order, but must not overlap. */
export function withReplacements(source: string, replacements: readonly Replacement[]): string {
  return replacements
    .toSorted((one, other) => other.from - one.from)
    .reduce((each, { from, to, text }) => each.slice(0, from) + text + each.slice(to), source);
}
