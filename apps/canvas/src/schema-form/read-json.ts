import { messageOf, parseJson, type Value } from '@millrace/values';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

const CAUSES: Readonly<Record<string, string>> = {
  InvalidSymbol: 'text and names go in double quotes',
  InvalidCommentToken: 'JSON has no comments',
  InvalidNumberFormat: 'this is not a number',
  UnexpectedEndOfNumber: 'the number is not finished',
  UnexpectedEndOfString: 'a closing " is missing',
  PropertyNameExpected: 'a name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the end',
};

export type Reading = { value: Value } | { mistake: string };

/** `firstLine` is the number of the text's first line in what the person sees. */
export function readJson(text: string, firstLine = 1): Reading {
  try {
    return { value: parseJson(text) };
  } catch (error) {
    return {
      mistake: (error instanceof SyntaxError && locate(text, firstLine)) || messageOf(error),
    };
  }
}

/** Browsers word their errors each in their own way, and not all give a place. */
function locate(text: string, firstLine: number): string | undefined {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return undefined;
  const lines = text.slice(0, first.offset).split('\n');
  const cause = CAUSES[printParseErrorCode(first.error)] ?? 'this character cannot stand here';
  return `Line ${firstLine + lines.length - 1}, character ${(lines.at(-1)?.length ?? 0) + 1}: ${cause}.`;
}
