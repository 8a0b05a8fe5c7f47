import { type Expression, Template } from '@millrace/formula';
import type { FlowNode } from './graph.ts';
import type { Problem } from './problem.ts';
import { formulasIn } from './read-blocks.ts';
import { isOfRequest } from './scope-formulas.ts';
import { NEEDS_TIME_POINTER, type RangeSplit } from './split.ts';

export const PART_MEMBERS = ['from', 'to'];

/** Whether the block's formulas are given a range's bounds as `$part`. */
export function hasPartBounds({ traits: { split } }: FlowNode): boolean {
  return split?.by === 'range' && split.appliedBy === 'formulas';
}

/** Finds the splits that would lose records, or read all of them in each part. */
export function checkSplits(nodes: readonly FlowNode[], problems: Problem[]): void {
  for (const node of nodes) {
    const { split } = node.traits;
    if (node.role !== 'run' || split?.by !== 'range') continue;
    for (const mistake of mistakesIn(split, node)) problems.push({ block: node.id, ...mistake });
  }
}

function* mistakesIn(split: RangeSplit, node: FlowNode) {
  const { incremental } = node.traits;
  if (incremental && (incremental.by !== 'field' || incremental.type === 'number')) {
    yield { setting: 'split', message: NEEDS_TIME_POINTER };
  }

  const followsField = incremental?.by === 'field' && incremental.field.path === split.field.path;
  if (!split.from && !(followsField && incremental.start)) {
    const message = `Give about the lowest value of "${split.field.path}", so that it is known where to cut.`;
    yield { setting: 'split.from', message };
  }

  const ignored = hasPartBounds(node) ? PART_MEMBERS.filter((bound) => !asksFor(bound, node)) : [];
  if (ignored.length > 0) {
    const formulas = ignored.map((bound) => `{{ $part.${bound} }}`).join(' and ');
    const message = `The request must ask for one part's records. Put ${formulas} in it.`;
    yield { setting: 'split', message };
  }

  for (const { setting, expression } of node.expressions) {
    if (!breaksAtOpenEnd(expression)) continue;
    const message =
      'The first part has no "from" and the last no "to". In a text with other values, say what stands for them, as in {{ $part.from ?? 0 }}.';
    yield { setting, message };
  }
}

/** A text with a missing value is left out whole, and the rest of its filter with it. */
function breaksAtOpenEnd(expression: Expression): boolean {
  const formulas = expression instanceof Template ? formulasIn(expression) : [];
  return (
    formulas.length > 1 && formulas.some(({ source }) => /^\s*\$part\.(from|to)\s*$/.test(source))
  );
}

function asksFor(bound: string, { expressions }: FlowNode): boolean {
  return expressions
    .filter(({ setting }) => isOfRequest(setting))
    .flatMap(({ expression }) => expression.uses)
    .some(({ name, member = bound }) => name === 'part' && member === bound);
}
