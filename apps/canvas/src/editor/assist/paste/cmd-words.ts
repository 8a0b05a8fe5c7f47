/* Splits a command as Windows would: cmd takes its carets out, and then the program its quotes. */
import { unclosedQuote, variableError } from './paste-error.ts';

/** Two hex digits after it would make it part of a percent-encoded URL. */
const VARIABLE = /%[A-Z_]{3}[A-Z\d_]*%(?![\dA-F]{2})/;
const CARET_OR_QUOTED = /\^\n?(.?)|"[^"\n]*"|\s(?:\||&&|>).*/gs;
const QUOTED_FOR_BASH = /'.*|(?<!\^)"(?:[^"\\]|\\.)*"/gs;
const TOKEN = /(\\*)("+)|\s|./gs;

export function isForCmd(command: string): boolean {
  const hasCarets = /\s\^["\n]/.test(command.replace(QUOTED_FOR_BASH, ''));
  return hasCarets || (!command.includes("'") && VARIABLE.test(command));
}

export function cmdWords(command: string): string[] {
  const [variable] = VARIABLE.exec(command) ?? [];
  if (variable) throw variableError(variable);
  const line = command.replace(
    CARET_OR_QUOTED,
    (whole, escaped: string | undefined) => escaped ?? (whole.startsWith('"') ? whole : ''),
  );
  return programWords(line);
}

/** Backslashes are special only before a quote, and inside quotes `""` is one quote. */
function programWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  for (const [token, backslashes = '', quotes] of `${line} `.matchAll(TOKEN)) {
    if (quotes !== undefined) {
      const escaped = backslashes.length % 2;
      word = (word ?? '') + '\\'.repeat(Math.floor(backslashes.length / 2)) + '"'.repeat(escaped);
      for (let left = quotes.length - escaped; left > 0; left--) {
        if (isQuoted && left > 1) {
          word += '"';
          left--;
        } else isQuoted = !isQuoted;
      }
    } else if (isQuoted || /\S/.test(token)) word = (word ?? '') + token;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (isQuoted) throw unclosedQuote();
  return words;
}
