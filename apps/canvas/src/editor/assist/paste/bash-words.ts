/* Splits a command as bash would, but expands and runs nothing. */
import { PasteError, unclosedQuote, variableError } from './paste-error.ts';

/** Spaces, comments and continuations: also PowerShell's, and one whose line break was lost. */
const GAP = /(?:\s|\\(?=\s)|`(?=\n)|#.*)*/y;
/** What follows is another command, or where the output goes. */
const END_OF_COMMAND = /$|\||&&|\d?>|;/y;
/** A bare `&` stays in its word: in a URL it was meant to. */
const PIECE =
  /'(?<single>[^']*)'|\$'(?<ansi>(?:[^'\\]|\\.)*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.)|(?<bare>(?:[^\s'"\\$;]|\$(?!')|;(?=\S))+)/sy;
/** After `?` or `&`, a name such as `$filter=` is OData's. */
const VARIABLE = /(?<![?&])\$[A-Za-z_]\w*|\$[A-Za-z_]\w*(?![\w=])|\$\{[^}]*\}?/;
const ANSI_ESCAPE =
  /\\(?:x([\da-fA-F]{1,2})|u([\da-fA-F]{1,4})|U([\da-fA-F]{1,8})|([0-7]{1,3})|(.))/gs;
const ANSI_LETTERS: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  v: '\v',
};
const LAST_CODE_POINT = 0x10ffff;

export function bashWords(command: string): string[] {
  let at = 0;
  function take(pattern: RegExp) {
    pattern.lastIndex = at;
    const match = pattern.exec(command);
    if (match) at = pattern.lastIndex;
    return match;
  }

  const words: string[] = [];
  for (take(GAP); !take(END_OF_COMMAND); take(GAP)) {
    const pieces: string[] = [];
    for (let piece = take(PIECE); piece; piece = take(PIECE))
      pieces.push(textOf(piece.groups ?? {}));
    // Only a last backslash, which continues onto nothing, is left.
    if (command.slice(at) === '\\') at++;
    else if (pieces.length === 0) throw unclosedQuote();
    if (pieces.length > 0) words.push(pieces.join(''));
  }
  return words;
}

function textOf({ single, ansi, double, escaped, bare }: Record<string, string | undefined>) {
  if (single !== undefined) return single;
  if (ansi !== undefined) return ansi.replace(ANSI_ESCAPE, ansiCharacter);
  if (escaped !== undefined) return escaped === '\n' ? '' : escaped;
  const text = double ?? bare ?? '';
  refuseExpansion(text.replace(/\\./gs, ' '));
  return text.replace(/\\([$`"\\])|\\\n/g, '$1');
}

function ansiCharacter(
  whole: string,
  ...[byte, unit, point, octal, letter]: (string | undefined)[]
): string {
  if (letter !== undefined)
    return /['"\\?]/.test(letter) ? letter : (ANSI_LETTERS[letter] ?? whole);
  const code = Number.parseInt(octal ?? byte ?? unit ?? point ?? '', octal ? 8 : 16);
  return code > LAST_CODE_POINT ? whole : String.fromCodePoint(code);
}

function refuseExpansion(text: string): void {
  if (/\$\(|`/.test(text)) {
    throw new PasteError(
      'It runs another command, and none is run here. Put the result in its place.',
    );
  }
  const [variable] = VARIABLE.exec(text) ?? [];
  if (variable) throw variableError(variable);
}
