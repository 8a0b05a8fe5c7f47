/* Reading and writing the text of formulas. None of it parses or compiles, so a web page can use it. */

export { withMembersRenamed } from './references.ts';
export * from './routes.ts';
export * from './sampled-fields.ts';
export * from './spelling.ts';
export {
  endsValue,
  formulaSpans,
  type Span,
  type Syntax,
  type Token,
  type TokenType,
  tokensOf,
} from './tokens.ts';
