import { DEFAULT_LIMITS, fieldsFrom, parseJson, parseNumber, type Value } from '@millrace/values';
import {
  createScanner,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { FlowError, type Problem } from './problem.ts';

const SYNTAX_MISTAKES: Readonly<Record<string, string>> = {
  CommaExpected: 'a comma is missing',
  ColonExpected: 'a colon is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'expected a name in double quotes',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the flow ends',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash inside quotes must be doubled',
  InvalidSymbol: 'text must be in double quotes',
};

/**
 * Reads a flow file's JSON. Unlike `JSON.parse` it keeps every digit and the written order of
 * keys, allows comments and trailing commas, and refuses a key that appears twice.
 */
export function parseFlowText(text: string): Value {
  refuseDeepNesting(text);
  return orderedValueOf(text);
}

function orderedValueOf(text: string): Value {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first || !tree) {
    const code = first ? printParseErrorCode(first.error) : 'ValueExpected';
    const mistake = SYNTAX_MISTAKES[code] ?? 'this is not valid JSON';
    const place = placeOf(text, first?.offset ?? 0);
    throw new FlowError([{ message: `The file is not JSON at ${place}: ${mistake}.` }]);
  }
  const problems: Problem[] = [];
  const value = valueAt(tree, text, problems);
  if (problems.length > 0) throw new FlowError(problems);
  return value;
}

/** The parser recurses, so the depth is checked before it runs. */
function refuseDeepNesting(text: string): void {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const symbol = text[scanner.getTokenOffset()];
    if (symbol === '}' || symbol === ']') depth--;
    if ((symbol === '{' || symbol === '[') && ++depth > DEFAULT_LIMITS.nesting) {
      const message = `The file is nested more than ${DEFAULT_LIMITS.nesting} levels deep.`;
      throw new FlowError([{ message }]);
    }
  }
}

function valueAt(node: Node, text: string, problems: Problem[]): Value {
  const children = node.children ?? [];
  if (node.type === 'array') return children.map((child) => valueAt(child, text, problems));
  if (node.type === 'number') {
    return parseNumber(text.slice(node.offset, node.offset + node.length)) ?? node.value;
  }
  if (node.type !== 'object') return node.value;

  const members = new Map<string, Value>();
  for (const member of children) {
    const [key, value] = member.children ?? [];
    if (!key || !value) continue;
    if (members.has(key.value)) {
      const place = placeOf(text, key.offset);
      problems.push({ message: `"${key.value}" appears a second time at ${place}.` });
    }
    members.set(key.value, valueAt(value, text, problems));
  }
  return fieldsFrom(members);
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** `JSON.parse` moves such a key to the front of its object. */
const WHOLE_NUMBER_KEY = /"\d+"\s*:/;

/** Strict JSON, with every digit and the order of every key. */
export function parseInOrder(text: string, nesting?: number): Value {
  const value = parseJson(text, nesting);
  return WHOLE_NUMBER_KEY.test(text) ? orderedValueOf(text) : value;
}
