/* Reading and writing the text of formulas. None of it parses or compiles, so a web page can use it. */

export { withMembersRenamed } from './references.ts';
export * from './spelling.ts';
export * from './tokens.ts';
