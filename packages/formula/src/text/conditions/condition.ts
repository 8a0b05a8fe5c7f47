import { joinList, splitList } from '../comma-list.ts';
import { meaningOf, spelledText } from '../spelling.ts';
import { type Token, tokensOf } from '../tokens.ts';
import {
  OPERATOR_NAMES,
  OPERATORS,
  type Operator,
  type OperatorName,
  valuesTakenBy,
} from './operators.ts';
import { pathLength } from './path.ts';

export interface Rule {
  /** A path, as a formula spells it. */
  field: string;
  operator: OperatorName;
  /** As typed. Several are separated by commas. */
  value: string;
}

export interface Condition {
  join: 'and' | 'or';
  rules: readonly Rule[];
}

/** `007` is a code, and not a number. */
function isNumeral(text: string): boolean {
  return (
    /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/.test(text) && Number.isFinite(Number(text))
  );
}

/** A rule with no field yet is left out. */
export function writeCondition({ join, rules }: Condition): string {
  return rules
    .filter(({ field }) => field !== '')
    .map(writeRule)
    .join(` ${join} `);
}

function writeRule({ field, operator, value }: Rule): string {
  const { form, numberForm }: Operator = OPERATORS[operator];
  const values = valuesTakenBy(operator) === 'several' ? splitList(value) : [value];
  const isNumeric = numberForm !== undefined && values.length > 0 && values.every(isNumeral);
  const written = (isNumeric ? values : values.map(spelledText)).join(', ');
  return (isNumeric ? numberForm : form).replace(/FIELD|TEXT|NUMBER/g, (slot) =>
    slot === 'FIELD' ? field : written,
  );
}

let operatorByShape: ReadonlyMap<string, OperatorName> | undefined;

/** Made at first use, as a run has no need of it. */
const listOperatorsByShape = () =>
  new Map(
    OPERATOR_NAMES.flatMap((name) => {
      const { form, numberForm = form, byHand = [] }: Operator = OPERATORS[name];
      return [form, numberForm, ...byHand].map((each) => {
        const shape = tokensOf(each, 'formula').map(({ text }) => text);
        return [shape.join(' '), name] as const;
      });
    }),
  );

/** Nothing for a formula that rules cannot say. */
export function readCondition(source: string): Condition | undefined {
  const tokens = withoutBrackets(tokensOf(source, 'formula'));
  if (tokens.length === 0) return source.trim() === '' ? { join: 'and', rules: [] } : undefined;
  // If the other word is there too, or this one is inside brackets, some part is not a rule.
  const join = tokens.some((token) => isOperator(token, 'or')) ? 'or' : 'and';
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isOperator(token, join)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  const rules = parts.flatMap((part) => readRule(withoutBrackets(part)) ?? []);
  return rules.length === parts.length ? { join, rules } : undefined;
}

function isOperator({ type, text }: Token, operator: string): boolean {
  return type === 'operator' && text === operator;
}

/** Drops a pair of brackets that holds everything. */
function withoutBrackets(tokens: Token[]): Token[] {
  let depth = 0;
  const end = tokens.findIndex((token) => {
    depth += Number(isOperator(token, '(')) - Number(isOperator(token, ')'));
    return depth === 0;
  });
  return end > 0 && end === tokens.length - 1 ? withoutBrackets(tokens.slice(1, -1)) : tokens;
}

/** Takes the field and the values out, and looks up the form that is left. */
function readRule(tokens: readonly Token[]): Rule | undefined {
  const shape: string[] = [];
  const values: string[] = [];
  let field: string | undefined;

  for (let at = 0, token = tokens[0]; token; token = tokens[at]) {
    const length = field === undefined ? pathLength(tokens.slice(at)) : 0;
    const next = tokens[at + 1];
    if (length > 0) {
      field = textOfPath(tokens.slice(at, at + length));
      shape.push('FIELD');
      at += length;
    } else if (token.text === '-' && next?.type === 'number') {
      values.push(`-${next.text}`);
      shape.push('NUMBER');
      at += 2;
    } else {
      const value = token.type === 'number' ? token.text : meaningOf(token);
      if (token.type === 'name') return undefined;
      if (value !== undefined) values.push(value);
      shape.push(value === undefined ? token.text : token.type === 'number' ? 'NUMBER' : 'TEXT');
      at++;
    }
  }

  const form = shape
    .join(' ')
    .replace('[ ]', '[ TEXT ]')
    .replace(/\[ (TEXT|NUMBER)(?: , \1)+ \]/, '[ $1 ]');
  operatorByShape ??= listOperatorsByShape();
  const operator = operatorByShape.get(form);
  if (field === undefined || !operator) return undefined;
  const value = valuesTakenBy(operator) === 'several' ? joinList(values) : (values[0] ?? '');
  return { field, operator, value };
}

function textOfPath(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => (text === ',' ? ', ' : text)).join('');
}
