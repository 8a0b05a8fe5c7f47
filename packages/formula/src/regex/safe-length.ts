/*
 * How much a match can backtrack. Where the next character decides each choice in a pattern there
 * is one way through a text, and each choice that it leaves open multiplies the ways.
 */
import { type AST, parseRegExpLiteral, visitRegExpAST } from '@eslint-community/regexpp';

/** About a second's work, at the very worst. */
const MOST_STEPS = 1e9;
/** Stands for the end of the pattern among the sources of single characters. */
const END = '(?!)';
const ANY = '[^]';
/** Beyond Latin-1, a character at each edge of `\s` and of `.`. */
const EDGES = '\u0100\u1680\u2000\u2028\u202f\u205f\u3000\ufeff';

/** The most ways through a text of this length. */
type Ways = (length: number) => number;
/** What can come next: the sources of patterns that each match one character. */
type Next = readonly string[];

/** The length of the longest text in which a search for this pattern is sure to end soon. */
export function safeLengthFor(regex: RegExp): number {
  const literal = parseRegExpLiteral(regex);
  const ways = new Choices(literal).among(literal.pattern.alternatives, [END]);
  // A search starts at each character, and a repeat may run from there to the end.
  const steps = (length: number) => length * scanOf(regex.source, length) * ways(length);
  let safe = -1;
  for (let stride = 2 ** 29; stride >= 1; stride /= 2) {
    if (steps(safe + stride + 1) <= MOST_STEPS) safe += stride;
  }
  return safe;
}

function scanOf(source: string, length: number): number {
  return /[*+{]/.test(source) ? length : source.length;
}

class Choices {
  /** If two sets of characters in the pattern share any, they share one of these. */
  #alphabet = EDGES + String.fromCharCode(...Array(256).keys());
  readonly #flags: string;

  constructor(literal: AST.RegExpLiteral) {
    this.#flags = literal.flags.ignoreCase ? 'i' : '';
    visitRegExpAST(literal, {
      onCharacterEnter: ({ value }) => {
        if (value >= 255) this.#alphabet += String.fromCharCode(value, value + 1);
      },
    });
  }

  among(alternatives: readonly AST.Alternative[], next: Next): Ways {
    const each = alternatives.map(({ elements }) => this.#inTurn(elements, next));
    const earlier: string[] = [];
    const isOpen = alternatives.some(({ elements }) => {
      const starts = startsOfAll(elements, next);
      const isShared = this.#overlap(starts, earlier);
      earlier.push(...starts);
      return isShared;
    });
    const combine = isOpen ? (one: number, other: number) => one + other : Math.max;
    return (length) => each.reduce((total, ways) => combine(total, ways(length)), 0);
  }

  #inTurn(elements: readonly AST.Element[], afterAll: Next): Ways {
    let next = afterAll;
    const each = elements.toReversed().map((element) => {
      const ways = this.#through(element, next);
      next = startsOf(element, next);
      return ways;
    });
    return (length) => each.reduce((total, ways) => total * ways(length), 1);
  }

  #through(element: AST.Element, next: Next): Ways {
    if (element.type === 'Quantifier') return this.#repeating(element, next);
    if (element.type === 'Backreference') return (length) => length;
    if (!('alternatives' in element)) return () => 1;
    if (element.type !== 'Assertion') return this.among(element.alternatives, next);
    const ways = this.among(element.alternatives, [END]);
    return (length) => ways(length) * scanOf(element.raw, length);
  }

  #repeating({ element, min, max }: AST.Quantifier, next: Next): Ways {
    const again = startsOf(element, next);
    const isOpen = min < max && this.#overlap(again, next);
    const ways = this.#through(element, max > 1 ? [...again, ...next] : next);
    return (length) => {
      const most = Math.max(min, Math.min(max, length));
      return (isOpen ? most - min + 1 : 1) * ways(length) ** most;
    };
  }

  #overlap(one: Next, other: Next): boolean {
    if (other.length === 0) return false;
    if (one.includes(END) && other.includes(END)) return true;
    const inBoth = new RegExp(`(?=${one.join('|')})(?:${other.join('|')})`, this.#flags);
    return inBoth.test(this.#alphabet);
  }
}

function startsOfAll(elements: readonly AST.Element[], next: Next): Next {
  return elements.reduceRight((after, element) => startsOf(element, after), next);
}

/** What a text can start with, if this element matches it and `next` follows. */
function startsOf(element: AST.Element, next: Next): Next {
  switch (element.type) {
    case 'Assertion':
      return next;
    case 'Backreference':
      return [ANY, ...next];
    case 'Character':
      return [`\\u${element.value.toString(16).padStart(4, '0')}`];
    case 'Quantifier':
      return [...new Set([...startsOf(element.element, next), ...(element.min > 0 ? [] : next)])];
    case 'Group':
    case 'CapturingGroup':
      return [...new Set(element.alternatives.flatMap((each) => startsOfAll(each.elements, next)))];
    default:
      return [element.raw];
  }
}
