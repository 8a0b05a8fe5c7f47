import { meaningOf, spelledName, withReplacements } from './spelling.ts';
import { type Syntax, type Token, tokensOf } from './tokens.ts';

/** Rewrites each `$variable.member` of these variables, such as `$from`, whose member has a new name. */
export function withMembersRenamed(
  source: string,
  syntax: Syntax,
  variables: readonly string[],
  names: ReadonlyMap<string, string>,
): string {
  if (!variables.some((variable) => source.includes(variable))) return source;
  const tokens = tokensOf(source, syntax).filter(({ type }) => type !== 'comment');
  const replacements = variables
    .flatMap((variable) => membersOf(variable, tokens))
    .flatMap((member) => {
      const name = names.get(meaningOf(member) ?? '');
      return name === undefined ? [] : [{ ...member, text: spelledName(name) }];
    });
  return withReplacements(source, replacements);
}

/** What one pair of brackets says of the variable. */
interface Level {
  /** The formula has bound the name to something of its own. */
  isShadowed: boolean;
  /** It is being bound, which holds from the next statement, or in a function's body. */
  isBinding: boolean;
  isParameters: boolean;
}

function membersOf(variable: string, tokens: readonly Token[]): Token[] {
  const members: Token[] = [];
  const outer: Level[] = [];
  let level: Level = { isShadowed: false, isBinding: false, isParameters: false };
  let isParameterOfNextBody = false;

  for (const [at, { type, text }] of tokens.entries()) {
    const isMark = type === 'operator' || type === 'open' || type === 'close';
    if (isMark && ['(', '{', '{{'].includes(text)) {
      outer.push(level);
      level = {
        isShadowed: level.isShadowed || (isParameterOfNextBody && text === '{'),
        isBinding: false,
        isParameters: text === '(' && ['function', 'λ'].includes(tokens[at - 1]?.text ?? ''),
      };
      if (text === '{') isParameterOfNextBody = false;
    } else if (isMark && [')', '}', '}}'].includes(text)) {
      level = outer.pop() ?? level;
    } else if (isMark && text === ';') {
      level.isShadowed ||= level.isBinding;
    } else if (type === 'variable' && text === variable) {
      const [next, member] = tokens.slice(at + 1, at + 3);
      if (level.isParameters) isParameterOfNextBody = true;
      else if (next?.text === ':=') level.isBinding = true;
      else if (next?.text === '.' && member && !level.isShadowed) members.push(member);
    }
  }
  return members;
}
