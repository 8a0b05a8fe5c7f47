import { remembered } from '@millrace/values';
import { searching } from '../regex/search.ts';
import type { Budget } from '../runtime/budget.ts';
import { type Datum, handOver, sequenceOf } from '../runtime/datum.ts';
import { type CallSite, checkedArguments, type Implementation } from './built-in.ts';

/* Functions that take text or a regular expression, which the library has only in asynchronous form. */

const MOST_REPLACEMENTS = 32;

function regexOf(pattern: Datum): RegExp {
  return (typeof pattern === 'function' && pattern.regex) || handOver();
}

export function matchesRegex(text: string, regex: RegExp, budget: Budget): boolean {
  return searching(regex, text, budget, hasMatch);
}

function allMatches(text: string, pattern: Datum, { budget }: CallSite): RegExpExecArray[] {
  return searching(regexOf(pattern), text, budget, matchesIn);
}

function hasMatch(text: string, regex: RegExp): boolean {
  return text.search(regex) !== -1;
}

/** As JSONata finds them: none is looked for at the end, and only the first may be empty. */
function matchesIn(text: string, regex: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    if (match[0] === '' && matches.length > 0) handOver();
    matches.push(match);
    if (regex.lastIndex >= text.length) break;
  }
  return matches;
}

function limitOf(limit: Datum): number | undefined {
  if (limit === undefined) return undefined;
  return typeof limit === 'number' && limit >= 0 && limit === (limit | 0) ? limit : handOver();
}

/** The pieces of text before, between and after the matches. */
function around(text: string, matches: readonly RegExpExecArray[]): string[] {
  let start = 0;
  const pieces = matches.map((match) => {
    const piece = text.slice(start, match.index);
    start = match.index + match[0].length;
    return piece;
  });
  return [...pieces, text.slice(start)];
}

function contains(args: Datum[], site: CallSite): Datum {
  const [text, pattern] = checkedArguments('contains', args, site);
  if (typeof text !== 'string' || pattern === undefined) return undefined;
  if (typeof pattern === 'string') return text.includes(pattern);
  return matchesRegex(text, regexOf(pattern), site.budget);
}

function split(args: Datum[], site: CallSite): Datum {
  const [text, separator, limit] = checkedArguments('split', args, site);
  if (typeof text !== 'string' || separator === undefined) return undefined;
  if (typeof separator === 'string') return text.split(separator, limitOf(limit));
  return around(text, allMatches(text, separator, site)).slice(0, limitOf(limit));
}

function match(args: Datum[], site: CallSite): Datum {
  const [text, pattern, limit] = checkedArguments('match', args, site);
  if (typeof text !== 'string') return undefined;
  const matches = allMatches(text, pattern, site).slice(0, limitOf(limit));
  return sequenceOf(
    matches.map((found) => ({
      match: found[0],
      index: found.index,
      groups: groupsOf(found),
    })),
  );
}

/** A group that took no part is missing, and compiled code keeps no such gap in a list. */
function groupsOf(found: RegExpExecArray): string[] {
  return found.slice(1).map((group: string | undefined) => group ?? handOver());
}

function replace(args: Datum[], site: CallSite): Datum {
  const [text, pattern, replacement, limit] = checkedArguments('replace', args, site);
  if (typeof text !== 'string' || pattern === undefined) return undefined;
  if (typeof pattern === 'string') {
    if (pattern === '' || typeof replacement !== 'string') return handOver();
    const pieces = text.split(pattern);
    const untouched = pieces.splice((limitOf(limit) ?? pieces.length) + 1);
    return [pieces.join(replacement), ...untouched].join(pattern);
  }
  let replaced = '';
  let copied = 0;
  for (const found of allMatches(text, pattern, site).slice(0, limitOf(limit))) {
    replaced += text.slice(copied, found.index) + substituteFor(found, replacement);
    copied = found.index + found[0].length;
  }
  return replaced + text.slice(copied);
}

/** The library's match holds a function there, so a formula that reads it is left to the library. */
const NEXT_MATCH: PropertyDescriptor = { enumerable: true, get: handOver };

function substituteFor(found: RegExpExecArray, replacement: Datum): string {
  if (typeof replacement === 'string') return withGroups(replacement, found);
  if (typeof replacement !== 'function') return handOver();
  const { 0: match, index: start } = found;
  const described = { match, start, end: start + match.length, groups: groupsOf(found) };
  const substitute = replacement(Object.defineProperty(described, 'next', NEXT_MATCH));
  return typeof substitute === 'string' ? substitute : handOver();
}

/** Text and references by turns. */
const piecesOf = remembered(MOST_REPLACEMENTS, (replacement: string) =>
  replacement.split(/\$([$\d])/),
);

/** Fills in `$0` to `$9` and `$$`. */
function withGroups(replacement: string, found: RegExpExecArray): string {
  if (!replacement.includes('$')) return replacement;
  if (found.length > 10) handOver();
  return piecesOf(replacement).reduce((filled, piece, at) => {
    const isGroup = at % 2 === 1 && piece !== '$';
    return filled + (isGroup ? (found[Number(piece)] ?? '') : piece);
  });
}

export const MATCHING_FUNCTIONS: ReadonlyMap<string, Implementation> = new Map([
  ['contains', contains],
  ['match', match],
  ['replace', replace],
  ['split', split],
]);
