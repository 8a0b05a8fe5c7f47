import type { Formula } from '@millrace/formula';
import { type FlowNode, needsRecord } from './graph.ts';
import { formulasIn } from './read-blocks.ts';

/** Settings that say how to read, not what. */
export const HOW_TO_READ = [
  'incremental',
  'paging',
  'retry',
  'rules',
  'proxy',
  'timeout',
  'rateLimit',
  'concurrency',
];

/** Whether a setting, or one inside it, says what a source asks for. */
export function isOfRequest(setting: string): boolean {
  const [name = ''] = setting.split('.', 1);
  return name !== 'split' && !HOW_TO_READ.includes(name);
}

const CREDENTIAL =
  /\.[^.]*(authorization|cookie|token|secret|password|signature|api[-_]?key)[^.]*$/i;

export interface ScopeFormula {
  formula: Formula;
  setting: string;
  /** It fills a header or a parameter that is named like one. */
  isCredential: boolean;
}

/** The formulas whose values give each of a source's requests its own pointer. */
export function scopeFormulas(node: FlowNode): ScopeFormula[] {
  const stated = node.traits.incremental?.scope;
  if (stated) return [{ formula: stated, setting: 'incremental.scope', isCredential: false }];
  return requestFormulas(node);
}

/**
 * The formulas whose values tell a source's requests apart. They are in the order of their text,
 * so that moving a setting does not change a scope.
 */
export function requestFormulas(node: FlowNode): ScopeFormula[] {
  const bySource = new Map<string, ScopeFormula>();
  for (const { setting, expression } of node.expressions) {
    if (!isOfRequest(setting)) continue;
    for (const formula of formulasIn(expression)) {
      const varies =
        needsRecord(formula) ||
        formula.uses.some(({ name }) => name === 'input' || name === 'vars');
      if (!varies || bySource.get(formula.source)?.isCredential) continue;
      bySource.set(formula.source, { formula, setting, isCredential: CREDENTIAL.test(setting) });
    }
  }
  return [...bySource.keys()].sort().flatMap((source) => bySource.get(source) ?? []);
}
