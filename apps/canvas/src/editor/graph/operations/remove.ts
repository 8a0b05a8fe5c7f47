import { entriesOf, type Fields, fieldsFrom } from '@millrace/values';
import { type NodeId, nodeId, nodeOf } from '../../document/nodes.ts';
import { fieldsAt, withValue } from '../../document/paths.ts';
import { type Wire, wiresOf } from '../../document/wires.ts';
import { isOrder, wireId, withWires } from './wiring.ts';

/** Removes nodes with their wires and places. A chain that is broken in one clear way is mended. */
export function withoutNodes(document: Fields, ids: ReadonlySet<NodeId>): Fields {
  const blocks = [...ids].filter((id) => nodeOf(id).kind === 'block');
  let changed = withWires(document, blocks.reduce(bypassing, wiresOf(document)));
  changed = withoutKeys(changed, 'blocks', (name) => ids.has(name));
  changed = withoutKeys(changed, 'triggers', (name) => ids.has(nodeId('trigger', name)));
  changed = withoutKeys(changed, 'notes', (name) => ids.has(nodeId('note', name)));
  return withoutKeys(changed, 'layout', (id) => ids.has(id));
}

function bypassing(wires: Wire[], id: string): Wire[] {
  const others = new Set(wires.map(wireId));
  const incoming = wires.filter((wire) => wire.to === id && wire.input === 'in');
  const outgoing = wires.filter((wire) => wire.from === id && !isOrder(wire));
  const ports = new Set(outgoing.map((wire) => wire.port));
  const isClear =
    ports.size === 1 && !ports.has('error') && (incoming.length === 1 || outgoing.length === 1);

  return wires.flatMap((wire) => {
    if (wire.to === id) return [];
    if (wire.from !== id) return [wire];
    if (!isClear || isOrder(wire)) return [];
    return incoming
      .map(({ from, port }) => ({ ...wire, from, port }))
      .filter((bridge) => bridge.from !== id && !others.has(wireId(bridge)));
  });
}

/** An emptied section goes too, but for `blocks`, which every flow has. */
function withoutKeys(document: Fields, section: string, isGone: (key: string) => boolean): Fields {
  const entries = entriesOf(fieldsAt(document, [section]));
  const kept = entries.filter(([key]) => !isGone(key));
  if (kept.length === entries.length) return document;
  const isNeeded = kept.length > 0 || section === 'blocks';
  return withValue(document, [section], isNeeded ? fieldsFrom(kept) : undefined);
}
