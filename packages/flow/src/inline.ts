import type { ConfiguredSpec } from './block-spec.ts';
import { connect, type FlowNode, recordWires } from './graph.ts';
import { tableFillers } from './stages.ts';

/**
 * Wires a sub-flow's nodes in behind the block that calls it, and gives the nodes to list after
 * that block. The call keeps its inputs; its outputs move to `return` nodes.
 */
export function inline<Block extends ConfiguredSpec>(
  call: FlowNode<Block>,
  callee: readonly FlowNode<Block>[],
): FlowNode<Block>[] {
  const results = returnNode(call, 'out');
  const failures = returnNode(call, 'error');
  const tableEntry: FlowNode<Block> = { ...copyOf(call), role: 'tables', isRemembered: false };
  const fillers = tableFillers(callee);
  const roots = callee.filter(({ inputs }) => recordWires(inputs).length === 0);
  const link = (from: FlowNode<Block>, port: string, to: FlowNode<Block>) =>
    connect({ from, port, to, input: 'in' });
  call.isRemembered = false;

  for (const node of callee) {
    const fillsTable = fillers.has(node);
    node.namespace = `${call.id}/${node.namespace}`;
    node.id = node.namespace + node.name;
    node.stateId = `${call.stateId}/${node.stateId}`;
    if (!fillsTable) node.loops = [...call.loops, ...node.loops];
    if (roots.includes(node)) link(fillsTable ? tableEntry : call, 'out', node);
    if (fillsTable || node.role !== 'run') continue;

    if (node.traits.returns) {
      Object.assign(node, { role: 'pass', ports: ['out'] });
      link(node, 'out', results);
    } else if (node.onError === 'stop') {
      node.onError = call.onError;
      node.answersTo = call;
      if (call.onError === 'route') link(node, 'error', failures);
    }
  }
  if (results.inputs.length === 0) link(call, 'out', results);

  return [
    ...callee,
    results,
    ...(call.onError === 'route' ? [failures] : []),
    ...(tableEntry.outputs.length > 0 ? [tableEntry] : []),
  ];
}

function copyOf<Block extends ConfiguredSpec>(call: FlowNode<Block>): FlowNode<Block> {
  return {
    ...call,
    onError: 'stop',
    inputs: [],
    outputs: [],
    after: [],
    when: undefined,
    expressions: [],
  };
}

function returnNode<Block extends ConfiguredSpec>(
  call: FlowNode<Block>,
  port: string,
): FlowNode<Block> {
  const node: FlowNode<Block> = { ...copyOf(call), role: 'return', ports: [port] };
  const wires = call.outputs.filter((wire) => wire.port === port);
  if (port === 'error') {
    // The call keeps these too, for a record on which its own inputs fail.
    for (const wire of wires) connect({ ...wire, from: node });
  } else {
    call.outputs = call.outputs.filter((wire) => wire.port !== port);
    node.outputs = wires.map((wire) => Object.assign(wire, { from: node }));
  }
  for (const loop of call.loops) {
    if (loop.collects?.node === call && loop.collects.port === port) loop.collects = { node, port };
  }
  return node;
}
