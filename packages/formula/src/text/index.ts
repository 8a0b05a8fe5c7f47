/* Reading and writing the text of formulas. None of it parses or compiles, so a web page can use it. */

export * from './comma-list.ts';
export * from './conditions/condition.ts';
export * from './conditions/operators.ts';
export { pathFor } from './conditions/path.ts';
export { conditionInWords } from './conditions/words.ts';
export { withMembersRenamed } from './references.ts';
export * from './routes.ts';
export * from './sampled-fields.ts';
export * from './spelling.ts';
export { endsValue, formulaSpans, type Span, type Syntax, type Token, tokensOf } from './tokens.ts';
