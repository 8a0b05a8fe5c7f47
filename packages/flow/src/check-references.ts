import { functionNames, type VariableUse } from '@millrace/formula';
import type { ConfiguredSpec } from './block-spec.ts';
import { hasPartBounds, PART_MEMBERS } from './check-splits.ts';
import { type FlowNode, isPerRun, needsRecord } from './graph.ts';
import { type InputDeclaration, unknownInput } from './inputs.ts';
import type { Problem } from './problem.ts';
import type { WrittenBlocks } from './read-blocks.ts';
import { closest, suggest } from './suggest.ts';
import { FromChecker } from './upstream.ts';

const FLOW_VARIABLES = ['from', 'after', 'index', 'file', 'input', 'vars', 'run'];
const FILE_MEMBERS = ['path', 'name', 'row', 'sheet', 'modifiedAt'];
const RUN_MEMBERS = ['id', 'flow', 'mode', 'trigger', 'startedAt', 'scheduledFor'];

interface Surroundings {
  blocks: WrittenBlocks<ConfiguredSpec>;
  /** Absent when the declarations are themselves wrong. */
  inputs: ReadonlyMap<string, InputDeclaration> | undefined;
}

/** Checks each `$name` in the flow's formulas, and marks the blocks that `$from` reads. */
export function checkReferences(flow: Surroundings, problems: Problem[]): void {
  const from = new FromChecker(flow.blocks);
  for (const { node } of flow.blocks.values()) {
    if (!node) continue;
    const when = node.when ? [{ setting: 'when', expression: node.when }] : [];
    for (const { setting, expression } of [...node.expressions, ...when]) {
      const messages = new Set(
        expression.uses.map((use) =>
          use.name === 'from' ? from.mistakeIn(use.member, node) : mistakeIn(use, node, flow),
        ),
      );
      if ((expression === node.when || isPerRun(node, setting)) && needsRecord(expression)) {
        messages.add(
          'It is worked out once, with no record at hand. It can read $input, $vars, $after and $run.',
        );
      }
      for (const message of messages) {
        if (message) problems.push({ block: node.id, setting, message });
      }
    }
  }
}

function mistakeIn(use: VariableUse, node: FlowNode, flow: Surroundings): string | undefined {
  const { name, member } = use;
  const variables = [...FLOW_VARIABLES, ...node.spec.variables];
  if (node.spec.kind === 'source') variables.push('pointer');
  if (!variables.includes(name)) {
    const likely = closest(name, use.isCall ? functionNames : [...variables, ...functionNames]);
    const hint = likely ? ` Did you mean $${likely}?` : '';
    return `There is no ${use.isCall ? 'function' : 'variable'} $${name}.${hint}`;
  }
  if (member === undefined) return undefined;

  if (name === 'input' && flow.inputs && !flow.inputs.has(member)) {
    return unknownInput(member, flow.inputs);
  }
  if (name === 'run' && !RUN_MEMBERS.includes(member)) {
    return `$run has no "${member}".${suggest(member, RUN_MEMBERS)}`;
  }
  if (name === 'file' && !FILE_MEMBERS.includes(member)) {
    return `$file has no "${member}". It has ${FILE_MEMBERS.join(', ')}.`;
  }
  if (name === 'part' && hasPartBounds(node) && !PART_MEMBERS.includes(member)) {
    return `$part has no "${member}". It has ${PART_MEMBERS.join(' and ')}.`;
  }
  if (name === 'after' && !flow.blocks.has(member)) {
    return `$after names no block "${member}".${suggest(member, flow.blocks.keys())}`;
  }
  if (name !== 'vars') return undefined;
  const nodes = [...flow.blocks.values()].map((block) => block.node);
  const written = new Set(nodes.flatMap((other) => other?.traits.writes ?? []));
  // A block with wrong settings may be the one that writes it.
  if (written.has(member) || nodes.includes(undefined)) return undefined;
  return `No block sets the variable "${member}".${suggest(member, written)}`;
}
