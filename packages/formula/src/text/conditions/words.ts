import { type Rule, readCondition } from './condition.ts';
import { OPERATORS, valuesTakenBy } from './operators.ts';

/** Such as `stage is not churned`. Nothing for a formula that rules cannot say. */
export function conditionInWords(source: string): string | undefined {
  const condition = readCondition(source);
  return condition?.rules.map(ruleInWords).join(` ${condition.join} `);
}

function ruleInWords({ field, operator, value }: Rule): string {
  const test = `${field.replaceAll('`', '')} ${OPERATORS[operator].label}`;
  if (valuesTakenBy(operator) === 'none') return test;
  return `${test} ${value.trim() === '' ? `"${value}"` : value}`;
}
