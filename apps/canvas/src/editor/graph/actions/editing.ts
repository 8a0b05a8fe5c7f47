import { type Fields, messageOf } from '@millrace/values';
import { toast } from 'sonner';
import { type NodeId, nodeOf } from '../../document/nodes.ts';
import { fieldsAt, valueAt, withValue } from '../../document/paths.ts';
import type { Wire } from '../../document/wires.ts';
import { type Drawing, selectedIds } from '../drawing.ts';
import type { Box, Point } from '../operations/boxes.ts';
import { NOTE, withPlaces } from '../operations/places.ts';
import { wireJudge } from '../operations/refusals.ts';
import { withoutNodes } from '../operations/remove.ts';
import { withoutWires, withWire } from '../operations/wiring.ts';
import { fitAll } from './view.ts';

/** For work that first fetches its own code, which fails when the server is out of reach. */
export function tellFailure(error: unknown): void {
  toast.error(messageOf(error));
}

export function connect({ editor }: Drawing, wire: Wire): void {
  const { document, edit } = editor.getState();
  const refusal = wireJudge(document)(wire);
  if (refusal) toast.error(refusal);
  else edit((each) => withWire(each, wire));
}

export function removeWire({ editor, store }: Drawing, id: string): void {
  editor.getState().edit((document) => withoutWires(document, new Set([id])));
  store.setState({ selectedWire: undefined });
}

export function removeSelection(drawing: Drawing): void {
  const { selectedWire } = drawing.store.getState();
  if (selectedWire) {
    removeWire(drawing, selectedWire);
    return;
  }
  const ids = selectedIds(drawing);
  const { edit, inspected, inspect, select } = drawing.editor.getState();
  // The focused card is about to go, and the keyboard would be left nowhere.
  drawing.element.current?.focus();
  if (inspected !== undefined && ids.has(inspected)) inspect(undefined);
  edit((document) => withoutNodes(document, ids));
  select([]);
}

export function moveNodes(
  { editor, store }: Drawing,
  moved: Iterable<readonly [NodeId, Point]>,
  gesture?: string,
): void {
  const places = [...store.getState().scene.boxes, ...moved];
  editor.getState().edit((document) => withPlaces(document, places), gesture);
}

export function resizeNote(
  { editor, store }: Drawing,
  id: NodeId,
  box: Box,
  gesture?: string,
): void {
  const { path } = nodeOf(id);
  const width = Math.round(Math.max(box.width, NOTE.leastWidth));
  const height = Math.round(Math.max(box.height, NOTE.leastHeight));
  editor.getState().edit((document) => {
    const widened = withValue(document, [...path, 'width'], width);
    const resized = withValue(widened, [...path, 'height'], height);
    return withPlaces(resized, [...store.getState().scene.boxes, [id, box]]);
  }, gesture);
}

export function canBeDisabled(id: NodeId): boolean {
  return nodeOf(id).kind !== 'note';
}

export function isDisabledIn(document: Fields, id: NodeId): boolean {
  return valueAt(fieldsAt(document, nodeOf(id).path), ['disabled']) === true;
}

export function setDisabled(drawing: Drawing, isDisabled: boolean): void {
  const paths = [...selectedIds(drawing)].filter(canBeDisabled).map((id) => nodeOf(id).path);
  const change = (document: Fields) =>
    paths.reduce(
      (each, path) => withValue(each, [...path, 'disabled'], isDisabled || undefined),
      document,
    );
  drawing.editor.getState().edit(change);
}

export async function arrange(drawing: Drawing): Promise<void> {
  const { arranged } = await import('../operations/arrange.ts');
  const { boxes, shapes } = drawing.store.getState().scene;
  drawing.editor.getState().edit((document) => arranged(document, boxes, shapes));
  fitAll(drawing);
}
