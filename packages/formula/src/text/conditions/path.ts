import type { SampledField } from '../sampled-fields.ts';
import { spelledPath } from '../spelling.ts';
import { type Token, tokensOf } from '../tokens.ts';

/** How many of these tokens, from the first, make a plain path such as `$from.rows.items[0].sku`. */
export function pathLength(tokens: readonly Token[]): number {
  const isVariable = tokens[0]?.type === 'variable' && tokens[1]?.text !== '(';
  let length = isVariable ? 1 : stepLength(tokens);
  while (length > 0) {
    const [first, second, third] = tokens.slice(length);
    const step = first?.text === '.' ? stepLength(tokens.slice(length + 1)) : 0;
    if (step > 0) length += 1 + step;
    else if (first?.text === '[' && second?.type === 'number' && third?.text === ']') length += 3;
    else break;
  }
  return length;
}

function stepLength(tokens: readonly Token[]): number {
  const [first] = tokens;
  if (first?.type === 'name') return /^`[^`]*$/.test(first.text) ? 0 : 1;
  const call = tokens.slice(0, 6).map(({ type, text }) => (type === 'string' ? 'NAME' : text));
  return call.join('') === '$lookup($,NAME)' ? call.length : 0;
}

/** The path that someone means by what they typed, which need not have its backticks. */
export function pathFor(typed: string, fields: readonly SampledField[]): string {
  const text = typed.trim();
  if (text === '') return '';
  const sampled = fields.find(({ steps }) => steps.join('.') === text);
  const isSampledAsTyped = fields.some(({ steps }) => spelledPath(steps) === text);
  if (sampled && !isSampledAsTyped) return spelledPath(sampled.steps);
  const tokens = tokensOf(text, 'formula');
  if (pathLength(tokens) === tokens.length) return text;
  return spelledPath(text.split('.').filter((step) => step !== ''));
}
