import { asList, type Fields, getField, stringifyJson, type Value } from '@millrace/values';
import type { SqlText } from '../database.ts';
import type { Bind, Dialect } from './dialect.ts';
import { type Bindable, bindableOf } from './sql-values.ts';
import type { Statement } from './statements.ts';
import { endsWith } from './tokens.ts';

/** Gathers the values of one statement while its text is put together. */
export class Binder {
  readonly values: Bindable[] = [];

  constructor(private readonly dialect: Dialect) {}

  readonly bind: Bind = (value, isTested = false) =>
    this.dialect.placeholder(this.values.push(value), isTested, value);
}

/** Gives a statement's text, with a placeholder for each `:name`. A missing value is null. */
export type Render = (values: Fields, bind: Bind) => string;

export function rendererOf(
  statement: Statement,
  types: SqlText['types'],
  dialect: Dialect,
): Render {
  const parts: Render[] = [];
  let start = 0;
  function addTextUpTo(end: number): void {
    const pieces = statement.slice(start, end).map(({ gap, text }) => gap + text);
    const text = pieces.join('') + (statement[end]?.gap ?? '');
    parts.push(() => text);
  }

  for (const [at, { kind, text }] of statement.entries()) {
    if (kind !== 'parameter') continue;
    const name = text.slice(1);
    const bindable = converterFor(getField(types, name), dialect);
    const itemsIn = (values: Fields) => asList(getField(values, name)).map(bindable);
    const follows = (...texts: string[]) => endsWith(statement, at, ...texts);
    const next = statement[at + 1]?.text.toUpperCase();
    const { arrayOf } = dialect;

    if (next === ')' && follows('IN', '(')) {
      const isNegated = follows('NOT', 'IN', '(');
      addTextUpTo(at - (isNegated ? 3 : 2));
      parts.push((values, bind) => dialect.inList(itemsIn(values), isNegated, bind));
      start = at + 2;
      continue;
    }
    addTextUpTo(at);
    if (arrayOf && (follows('ANY', '(') || follows('ALL', '('))) {
      parts.push((values, bind) => bind(arrayOf(itemsIn(values))));
    } else
      parts.push((values, bind) => bind(bindable(getField(values, name) ?? null), next === 'IS'));
    start = at + 1;
  }
  addTextUpTo(statement.length);
  return joined(parts);
}

/** Most records give the same text. A driver finds the very same string quickly in its cache. */
function joined(parts: readonly Render[]): Render {
  const pieces = parts.map(() => '');
  let text = '';
  return (values, bind) => {
    let at = 0;
    for (const part of parts) {
      const piece = part(values, bind);
      if (piece !== pieces[at]) {
        pieces[at] = piece;
        text = '';
      }
      at++;
    }
    text ||= pieces.join('');
    return text;
  };
}

function converterFor(type: Value | undefined, dialect: Dialect): (value: Value) => Bindable {
  return (value) => {
    if (type === 'datetime' && typeof value === 'string') return dialect.timeText(value);
    return type === 'json' && value !== null ? stringifyJson(value) : bindableOf(value);
  };
}
