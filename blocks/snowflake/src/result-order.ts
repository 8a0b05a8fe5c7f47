/* Reads a query's own ORDER BY, in terms of the columns of its result. */
import { type Token, tokensOf } from '@millrace/kit/sql';
import { snowflakeDialect } from './dialect.ts';
import { settingName } from './names.ts';

export interface SortKey {
  /** Counted from 1. */
  position: number;
  /** Empty, or such as ` DESC NULLS LAST`. */
  direction: string;
}

/** By now the query's parameters are placeholders, which its author may not write. */
const BOUND_SYNTAX = { ...snowflakeDialect.syntax, placeholder: /(?!)/y };
const AFTER_ORDER = ['LIMIT', 'OFFSET', 'FETCH', 'FOR'];
const NAME = '(?:[A-Z_][\\w$]*|(?:"[^"]*")+)';
const SORT_KEY = new RegExp(
  `^((?:${NAME} \\. )*(${NAME}|\\d+))((?: ASC| DESC)?(?: NULLS (?:FIRST|LAST))?)$`,
);

/** Empty for a query in no order. Gives nothing if it sorts by more than the result's `columns`. */
export function orderOf(sql: string, columns: readonly string[]): SortKey[] | undefined {
  const words = outermostWords(tokensOf(sql, BOUND_SYNTAX));
  const start = words.findIndex((word, at) => word === 'ORDER' && words[at + 1] === 'BY');
  if (start === -1) return [];
  const rest = words.slice(start + 2);
  const end = rest.findIndex((word) => AFTER_ORDER.includes(word));
  const selectList = words.slice(words.indexOf('SELECT') + 1, words.indexOf('FROM'));
  const selected = itemsOf(selectList.filter((word) => word !== 'DISTINCT'));

  const keys = itemsOf(end === -1 ? rest : rest.slice(0, end)).map((item) => {
    const [, whole, name = '', direction = ''] = SORT_KEY.exec(item) ?? [];
    // `other.id` need not be the result's `id`.
    if (whole === undefined || (whole !== name && !selected.includes(whole))) return undefined;
    const position = /^\d+$/.test(name) ? Number(name) : positionOf(settingName(name), columns);
    return position === undefined ? undefined : { position, direction };
  });
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

function positionOf(name: string, columns: readonly string[]): number | undefined {
  const at = columns.indexOf(name);
  return at !== -1 && at === columns.lastIndexOf(name) ? at + 1 : undefined;
}

/** Its tokens, with words in capitals and brackets emptied, unless they are around all of it. */
function outermostWords(tokens: readonly Token[]): string[] {
  const words: string[] = [];
  let depth = 0;
  for (const { kind, text, gap } of tokens) {
    if ([')', ']', '}'].includes(text)) depth--;
    if (depth === 0) {
      // A doubled quote splits a name into two tokens.
      const goesOn = gap === '' && text.startsWith('"') && words.at(-1)?.endsWith('"');
      const word = kind === 'word' ? text.toUpperCase() : text;
      words.push(goesOn ? words.pop() + word : word);
    }
    if (['(', '[', '{'].includes(text)) depth++;
  }
  return words.join('') === '()' ? outermostWords(tokens.slice(1, -1)) : words;
}

/** What the commas separate, with a space between the words of each. */
function itemsOf(words: readonly string[]): string[] {
  const items: string[][] = [[]];
  for (const word of words) {
    if (word === ',') items.push([]);
    else items.at(-1)?.push(word);
  }
  return items.map((item) => item.join(' '));
}
