import { reachable, recordWires } from '@millrace/flow';
import type { Node } from '../stage-services.ts';

/**
 * The blocks whose rejects are missing from this one's input: itself, and those that feed it.
 * One whose `error` port leads back to it loses nothing.
 */
export function rejectingFeeders(node: Node): Node[] {
  const feeders = reachable([node], (each) => {
    const wired = recordWires(each.inputs).map(({ from }) => from);
    // A loop passes on what it collects, with no wire from its body.
    const collected = node.loops.includes(each) ? undefined : each.collects?.node;
    return collected ? [...wired, collected] : wired;
  });
  const rejoins = ({ outputs }: Node) =>
    outputs.some(({ port, to }) => port === 'error' && feeders.has(to));
  return [...feeders].filter((each) => !rejoins(each));
}

export function rejectingFeedersInLoop(node: Node): Node[] {
  const loop = node.loops.at(-1);
  return rejectingFeeders(node).filter((each) => !loop || each.loops.includes(loop));
}
