import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import type { Fields } from '@millrace/values';
import { type NodeId, nodeOf } from '../../document/nodes.ts';
import { withValue } from '../../document/paths.ts';
import { wiresOf } from '../../document/wires.ts';
import { onGrid, type Point } from './boxes.ts';
import { type Boxes, boxesOf, GAP, inPortOrder, withPlaces } from './places.ts';
import { CARD, type Shape } from './shapes.ts';

/** Lays the blocks out from left to right, with the triggers before them and the notes above. */
export function arranged(
  document: Fields,
  boxes: Boxes,
  shapes: ReadonlyMap<string, Shape>,
): Fields {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', ranksep: GAP.across, nodesep: GAP.down });
  // The library keeps nodes in plain objects, where an id such as "constructor" is not safe.
  const keyOf = (id: string) => `block ${id}`;
  const blocks = [...boxes].filter(([id]) => nodeOf(id).kind === 'block');
  for (const [id, { width, height }] of blocks) {
    // It lines up middles. Spare room above a tall card puts its head there, so wires run level.
    graph.setNode(keyOf(id), { width, height: 2 * height - CARD.head });
  }

  const wires = wiresOf(document).filter(({ from, to }) => shapes.has(from) && from !== to);
  for (const { from, to } of inPortOrder(wires, shapes)) graph.setEdge(keyOf(from), keyOf(to), {});
  // It knows nothing of ports, so its reordering would cross a fork's wires as often as not.
  const options = { disableOptimalOrderHeuristic: true };
  const unplaced = withValue(document, ['layout'], undefined);
  try {
    if (blocks.length > 0) layout(graph, options);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    // It recurses along a chain, and a very long one overflows the stack.
    return withPlaces(document, boxesOf(unplaced, shapes));
  }

  const places = new Map(
    blocks.map(([id, { width }]): [NodeId, Point] => {
      const { x = 0, y = 0 } = graph.node(keyOf(id));
      return [id, onGrid({ x: x - width / 2, y: y - CARD.head / 2 })];
    }),
  );
  return withPlaces(document, boxesOf(unplaced, shapes, places));
}
