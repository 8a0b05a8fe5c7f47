import type { Fields } from '@millrace/values';
import { type NodeKind, nodeOf } from '../../document/nodes.ts';
import { textAt } from '../../document/paths.ts';
import type { Wire } from '../../document/wires.ts';
import { wiresOf } from '../../document/wires.ts';
import { type Drawing, type Spot, selectedIds } from '../drawing.ts';
import { withBlockInWire, withNode, withRoomInWire } from '../operations/add.ts';
import { firstFreeBelow, onGrid, type Point } from '../operations/boxes.ts';
import { NOTE, withPlaces } from '../operations/places.ts';
import { CARD, mainPortOf } from '../operations/shapes.ts';
import { wireFrom, withWire } from '../operations/wiring.ts';
import { sceneOf } from '../scene/scene.ts';
import type { LooseEnd } from '../scene/wire-drop.ts';
import { bringIntoView, middleOfView } from './view.ts';

/** A node as it starts out. */
export interface Template {
  kind: NodeKind;
  name: string;
  node: Fields;
}

export function blockTemplate(type: string): Template {
  return { kind: 'block', name: type, node: { type, with: {} } };
}

export const NOTE_TEMPLATE: Template = { kind: 'note', name: 'note', node: { text: '' } };

/** After the selected block, if just one is selected. */
export function spotAfterSelection(drawing: Drawing): Spot {
  const [from, ...others] = selectedIds(drawing);
  const shape = from === undefined ? undefined : drawing.store.getState().scene.shapes.get(from);
  if (!from || !shape || others.length > 0) return {};
  // A loop is of no use until it has a body.
  const needsBody =
    shape.ports.includes('each') &&
    !wiresOf(drawing.editor.getState().document).some(
      (wire) => wire.from === from && wire.port === 'each',
    );
  return { end: { from, port: needsBody ? 'each' : mainPortOf(shape) } };
}

/** The corner of a card whose head is around this point. */
export function cornerAround({ x, y }: Point): Point {
  return onGrid({ x: x - CARD.width / 2, y: y - CARD.head / 2 });
}

export function addNode(drawing: Drawing, { kind, name, node }: Template, spot: Spot): void {
  const { editor, store, catalogue } = drawing;
  const { document: before, outlines, edit, inspect, select } = editor.getState();
  const { id, document: added } = withNode(before, kind, name, node);
  const port = mainPortOf(catalogue.get(textAt(node, ['type']) ?? ''));

  if (kind === 'block' && spot.wire && port) {
    const { wire, at } = spot;
    edit(() => withInserted(drawing, added, { wire, id, port, at }));
  } else {
    const wired =
      kind === 'block' && spot.end ? withWire(added, joining(spot.end, id, port)) : added;
    const { boxes } = sceneOf({ document: wired, outlines }, catalogue, store.getState().scene);
    const at = spot.at ?? (kind === 'note' ? placeForNote(drawing) : undefined);
    edit(() => withPlaces(wired, at ? [...boxes, [id, at]] : boxes));
  }

  if (kind === 'note') {
    select([id]);
    store.setState({ editedNote: id });
  } else inspect(id);
  bringIntoView(drawing, id);
}

function joining(end: LooseEnd, id: string, port: string | undefined): Wire {
  return 'from' in end ? wireFrom(end.from, end.port, id) : wireFrom(id, port, end.to, end.input);
}

function placeForNote(drawing: Drawing): Point {
  const { x, y } = middleOfView(drawing);
  const corner = onGrid({ x: x - NOTE.width / 2, y: y - NOTE.height / 2 });
  const wanted = { ...corner, width: NOTE.width, height: NOTE.height };
  return firstFreeBelow(wanted, drawing.store.getState().scene.boxes.values(), CARD.row);
}

interface Insertion {
  wire: Wire;
  id: string;
  port: string;
  at?: Point;
}

/** The block stays where it was dropped, unless it would cover another. */
export function withInserted(
  { store }: Drawing,
  document: Fields,
  { wire, id, port, at }: Insertion,
): Fields {
  const { boxes } = store.getState().scene;
  const inserted = withBlockInWire(document, wire, id, port);
  const others = [...boxes]
    .filter(([each]) => each !== id && nodeOf(each).kind !== 'note')
    .map(([, box]) => box);
  const card = { width: CARD.width, height: CARD.head };
  if (at && firstFreeBelow({ ...at, ...card }, others, 0).y === at.y) {
    return withPlaces(inserted, [...boxes, [id, at]]);
  }
  return withRoomInWire(inserted, wire, id, boxes);
}
