import type { NodeId } from '../../document/nodes.ts';
import type { Drawing, OpenMenu } from '../drawing.ts';
import { boundsOf, middleOf, type Point } from '../operations/boxes.ts';
import { type Size, viewportFitting, viewportShowing } from '../scene/viewports.ts';

const GLIDE_MILLISECONDS = 180;

export function glide() {
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  return { duration: isStill ? 0 : GLIDE_MILLISECONDS, interpolate: 'linear' } as const;
}

export function screenBoxOf({ element }: Drawing): Point & Size {
  const { x, y, width, height } = element.current?.getBoundingClientRect() ?? new DOMRect();
  return { x, y, width, height };
}

/** In the flow's coordinates. */
export function middleOfView(drawing: Drawing): Point {
  return drawing.flow.screenToFlowPosition(middleOf(screenBoxOf(drawing)));
}

export function bringIntoView(drawing: Drawing, id: NodeId): void {
  const { flow, store } = drawing;
  const { boxes } = store.getState().scene;
  const [box, bounds] = [boxes.get(id), boundsOf(boxes.values())];
  if (!box || !bounds) return;
  const viewport = viewportShowing(box, bounds, flow.getViewport(), screenBoxOf(drawing));
  if (viewport) void flow.setViewport(viewport, glide());
}

export function fitAll(drawing: Drawing): void {
  const bounds = boundsOf(drawing.store.getState().scene.boxes.values());
  if (bounds) void drawing.flow.setViewport(viewportFitting(bounds, screenBoxOf(drawing)));
}

export function focusNode(drawing: Drawing, id: NodeId): void {
  bringIntoView(drawing, id);
  drawing.store.setState({ focusWanted: id });
}

/** For when what had the keyboard's focus has gone, such as a menu or a deleted block. */
export function regainFocus({ store, element }: Drawing): void {
  if (document.activeElement !== document.body) return;
  const { tabStop } = store.getState();
  const card = element.current?.querySelector(`[data-card="${CSS.escape(tabStop ?? '')}"]`);
  (card instanceof HTMLElement ? card : element.current)?.focus({ preventScroll: true });
}

/** Keys that act on the selection are not meant for it while another panel has the focus. */
export function hasKeyboard({ element }: Drawing): boolean {
  const { activeElement, body } = document;
  return activeElement === body || !!element.current?.contains(activeElement);
}

export function openMenu({ store }: Drawing, menu: OpenMenu): void {
  store.setState({ menu });
}

export function closeMenu({ store }: Drawing): void {
  store.setState({ menu: undefined });
}

export function selectWire({ editor, store }: Drawing, id: string): void {
  editor.getState().select([]);
  store.setState({ selectedWire: id });
}

export function clearSelection({ editor }: Drawing): void {
  editor.getState().inspect(undefined);
  editor.getState().select([]);
}
