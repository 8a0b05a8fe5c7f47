import type { FinalConnectionState } from '@xyflow/react';
import type { DragEvent } from 'react';
import type { Wire } from '../../document/wires.ts';
import type { Drawing } from '../drawing.ts';
import { offersOf } from '../menus/offers.ts';
import { contains, onGrid, type Point } from '../operations/boxes.ts';
import { GAP } from '../operations/places.ts';
import { CARD, mainPortOf } from '../operations/shapes.ts';
import { isOrder, wireId } from '../operations/wiring.ts';
import type { DrawnNode } from '../scene/elements.ts';
import { looseEndOf, wireDroppedAt } from '../scene/wire-drop.ts';
import { addNode, cornerAround, withInserted } from './adding.ts';
import { connect, moveNodes, tellFailure } from './editing.ts';
import { closeMenu, openMenu, screenBoxOf } from './view.ts';

/** The type of the data that is dragged from the palette: an offer's key. */
export const OFFER_TYPE = 'application/x-millrace-offer';

export function pointerOf(event: Pick<MouseEvent, 'clientX' | 'clientY'> | TouchEvent): Point {
  const pointer = 'changedTouches' in event ? event.changedTouches[0] : event;
  return { x: pointer?.clientX ?? 0, y: pointer?.clientY ?? 0 };
}

/** Finds the record wire under the pointer, even behind a card, and marks it. */
function markWireUnder({ store }: Drawing, pointer: Point | undefined): Wire | undefined {
  const { scene, wireUnderDrag } = store.getState();
  const wire = (pointer ? document.elementsFromPoint(pointer.x, pointer.y) : [])
    .map((each) =>
      scene.wires.get(each.closest('.react-flow__edge')?.getAttribute('data-id') ?? ''),
    )
    .find((each) => each && !isOrder(each));
  const id = wire && wireId(wire);
  if (id !== wireUnderDrag) store.setState({ wireUnderDrag: id });
  return wire;
}

/** Only a lone block with no wires, and a port to go on from, can be dropped into a wire. */
function insertionOf({ store }: Drawing, [node, ...others]: readonly DrawnNode[]) {
  if (node?.type !== 'block' || others.length > 0 || node.data.wired.length > 0) return undefined;
  const port = mainPortOf(node.data.shape);
  const isLoose = store.getState().scene.starts.includes(node.id);
  return port && isLoose ? { id: node.id, port, at: node.position } : undefined;
}

export function dragNodes(drawing: Drawing, pointer: Point, nodes: readonly DrawnNode[]): void {
  if (insertionOf(drawing, nodes)) markWireUnder(drawing, pointer);
}

export function dropNodes(drawing: Drawing, pointer: Point, nodes: readonly DrawnNode[]): void {
  const insertion = insertionOf(drawing, nodes);
  const wire = insertion && markWireUnder(drawing, pointer);
  markWireUnder(drawing, undefined);
  if (wire) {
    drawing.editor.getState().edit((each) => withInserted(drawing, each, { ...insertion, wire }));
  } else {
    const places = nodes.map(({ id, position }) => [id, position] as const);
    moveNodes(drawing, places);
  }
}

export function dropWire(drawing: Drawing, pointer: Point, state: FinalConnectionState): void {
  if (!state.fromHandle || !contains(screenBoxOf(drawing), pointer)) return;
  const end = looseEndOf(state.fromHandle);
  const wire = wireDroppedAt(drawing.store.getState().scene, end, state.to);
  if (wire) {
    connect(drawing, wire);
    return;
  }
  const x = 'from' in end ? state.to.x : state.to.x - CARD.width;
  const at = onGrid({ x, y: state.to.y - CARD.head / 2 });
  openMenu(drawing, { kind: 'palette', spot: { end, at }, anchor: pointer });
}

/** For what the browser drags: an entry of the palette, or files. */
export function dropTargetOf(drawing: Drawing) {
  const isTaken = ({ dataTransfer: { types } }: DragEvent) =>
    !drawing.editor.getState().isReadOnly &&
    (types.includes(OFFER_TYPE) || types.includes('Files'));

  return {
    onDragOver(event: DragEvent): void {
      if (!isTaken(event)) return;
      event.preventDefault();
      event.dataTransfer.dropEffect = 'copy';
      if (event.dataTransfer.types.includes(OFFER_TYPE)) markWireUnder(drawing, pointerOf(event));
    },
    onDragLeave: () => void markWireUnder(drawing, undefined),
    onDrop(event: DragEvent): void {
      if (!isTaken(event)) return;
      event.preventDefault();
      const wire = markWireUnder(drawing, pointerOf(event));
      markWireUnder(drawing, undefined);
      closeMenu(drawing);
      const at = cornerAround(drawing.flow.screenToFlowPosition(pointerOf(event)));
      const key = event.dataTransfer.getData(OFFER_TYPE);
      const offer = offersOf(drawing.catalogue).find((each) => each.key === key);
      if (offer) addNode(drawing, offer.template, { at, wire });
      else addReaders(drawing, [...event.dataTransfer.files], at).catch(tellFailure);
    },
  };
}

async function addReaders({ editor }: Drawing, files: readonly File[], at: Point): Promise<void> {
  const { addReaderFor } = await import('../../assist/drop-file.ts');
  for (const [index, file] of files.entries()) {
    await addReaderFor(file, editor, [at.x, at.y + index * (CARD.head + GAP.down)]);
  }
}
