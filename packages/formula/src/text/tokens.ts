/** Bare JSONata, or text with `{{ }}` in it. */
export type Syntax = 'formula' | 'template';

export type TokenType =
  | 'name'
  | 'variable'
  | 'string'
  | 'number'
  | 'constant'
  | 'regex'
  | 'wildcard'
  | 'operator'
  | 'comment'
  /** The parts of a template that are not formula: its plain text, `{{` and `}}`. */
  | 'text'
  | 'open'
  | 'close';

export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  type: TokenType;
  text: string;
}

/* These follow JSONata's own lexer, except that a token which is never closed runs to the end. */
const SPACE = /[ \t\n\r\v]+/y;
const PATTERNS: readonly (readonly [TokenType, RegExp])[] = [
  ['comment', /\/\*.*?(?:\*\/|$)/sy],
  ['operator', /\.\.|:=|[!<>]=|\*\*|~>|\?[:?]|[-.[\]{}(),@#;:?+*/%|=<>^&!~]/y],
  ['string', /"(?:[^"\\]|\\.?)*"?|'(?:[^'\\]|\\.?)*'?/sy],
  ['number', /(?:0|[1-9]\d*)(?:\.\d+)?(?:[Ee][-+]?\d+)?/y],
  ['name', /`[^`]*`?|[^- \t\n\r\v.[\]{}(),@#;:?+*/%|=<>^&!~]+/y],
];

export const WORD_OPERATORS: readonly string[] = ['and', 'or', 'in'];
export const CONSTANTS: readonly string[] = ['true', 'false', 'null'];
export const OPENERS: readonly string[] = ['(', '[', '{'];
export const CLOSERS: readonly string[] = [')', ']', '}'];
/** Where a value is due, these are one: any field, any descendant and the parent. */
const WILDCARDS = ['*', '**', '%'];

/** Splits text that may be unfinished or wrong. White space inside a formula gives no token. */
export function tokensOf(source: string, syntax: Syntax): Token[] {
  const scanner = new Scanner(source);
  if (syntax === 'formula') scanner.readFormula();
  else scanner.readTemplate();
  return scanner.tokens;
}

/** The formulas of a template, each without its braces. A bare formula is one. */
export function formulaSpans(source: string, syntax: Syntax): Span[] {
  if (syntax === 'formula') return [{ from: 0, to: source.length }];
  const braces = tokensOf(source, syntax).filter(({ type }) => type === 'open' || type === 'close');
  return braces.flatMap(({ type, to }, at) =>
    type === 'open' ? [{ from: to, to: braces[at + 1]?.from ?? source.length }] : [],
  );
}

/** False where a value must follow, as after an operator or an opening bracket. */
export function endsValue({ type, text }: Token): boolean {
  return type === 'operator' ? CLOSERS.includes(text) : type !== 'open';
}

class Scanner {
  readonly tokens: Token[] = [];
  #at = 0;

  constructor(private readonly source: string) {}

  readTemplate(): void {
    while (!this.#isDone) {
      const open = this.source.indexOf('{{', this.#at);
      this.#take('text', open === -1 ? this.source.length : open);
      if (open === -1) return;
      this.#take('open', open + 2);
      this.readFormula('}}');
      if (!this.#isDone) this.#take('close', this.#at + 2);
    }
  }

  /** Stops before `ending`, unless that closes a brace of the formula's own. */
  readFormula(ending?: string): void {
    let braces = 0;
    let isValueDue = true;
    for (this.#skipSpace(); !this.#isDone; this.#skipSpace()) {
      if (ending && braces <= 0 && this.#sees(ending)) return;
      const token = this.#readToken(isValueDue);
      if (token.text === '{') braces++;
      if (token.text === '}') braces--;
      if (token.type !== 'comment') isValueDue = !endsValue(token);
    }
  }

  #readToken(isValueDue: boolean): Token {
    if (this.#sees('«')) return this.#readTemplateString('«', '»');
    if (isValueDue && this.#sees('<<')) return this.#readTemplateString('<<', '>>');
    if (isValueDue && this.#sees('/') && !this.#sees('/*')) {
      return this.#take('regex', this.#endOfRegex());
    }
    for (const [type, pattern] of PATTERNS) {
      pattern.lastIndex = this.#at;
      const text = pattern.exec(this.source)?.[0];
      if (!text) continue;
      if (isValueDue && WILDCARDS.includes(text)) return this.#take('wildcard', pattern.lastIndex);
      return this.#take(type === 'name' ? typeOfWord(text, isValueDue) : type, pattern.lastIndex);
    }
    return this.#take('operator', this.#at + 1);
  }

  /** JSONata's own `«text {formula} text»`. */
  #readTemplateString(opening: string, closing: string): Token {
    let end = this.#at + opening.length;
    while (end < this.source.length && !this.source.startsWith(closing, end)) {
      if (this.source[end] === '{') {
        this.#take('string', end + 1);
        this.readFormula('}');
        end = this.#at;
      }
      end += this.source[end] === '\\' ? 2 : 1;
    }
    return this.#take('string', end + closing.length);
  }

  /** A slash inside any kind of bracket does not end it. */
  #endOfRegex(): number {
    let depth = 0;
    let end = this.#at + 1;
    for (; end < this.source.length; end++) {
      const character = this.source.charAt(end);
      if (character === '/' && depth === 0) break;
      if (character === '\\') end++;
      else if (OPENERS.includes(character)) depth++;
      else if (CLOSERS.includes(character)) depth--;
    }
    do end++;
    while (this.source[end] === 'i' || this.source[end] === 'm');
    return end;
  }

  get #isDone(): boolean {
    return this.#at >= this.source.length;
  }

  #sees(text: string): boolean {
    return this.source.startsWith(text, this.#at);
  }

  #skipSpace(): void {
    SPACE.lastIndex = this.#at;
    if (SPACE.test(this.source)) this.#at = SPACE.lastIndex;
  }

  #take(type: TokenType, end: number): Token {
    const from = this.#at;
    this.#at = Math.min(end, this.source.length);
    const token = { type, from, to: this.#at, text: this.source.slice(from, this.#at) };
    if (token.text) this.tokens.push(token);
    return token;
  }
}

function typeOfWord(word: string, isValueDue: boolean): TokenType {
  if (word.startsWith('$')) return 'variable';
  if (CONSTANTS.includes(word)) return 'constant';
  return WORD_OPERATORS.includes(word) && !isValueDue ? 'operator' : 'name';
}
