import type { Viewport } from '@xyflow/react';
import { type Box, middleOf } from '../operations/boxes.ts';

export interface Size {
  width: number;
  height: number;
}

export const ZOOM = {
  least: 0.04,
  /** Below this no text can be read, so none is drawn. */
  leastWithText: 0.35,
  leastOnOpening: 0.6,
  most: 1.75,
};

/** On the screen, clear of the toolbars and of the buttons beside a card. */
const MARGIN = { x: 56, y: 64 };
/** At the right and the bottom, where the minimap is. */
const END_MARGIN = { x: 56, y: 120 };

export function viewportFitting(
  bounds: Box,
  { width, height }: Size,
  least = ZOOM.least,
): Viewport {
  const fit = Math.min(
    (width - 2 * MARGIN.x) / bounds.width,
    (height - 2 * MARGIN.y) / bounds.height,
  );
  const zoom = Math.max(least, Math.min(1, fit));
  const middle = middleOf(bounds);
  // What is still too large starts at the top left, where a flow begins.
  return {
    x: Math.round(Math.max(width / 2 - middle.x * zoom, MARGIN.x - bounds.x * zoom)),
    y: Math.round(Math.max(height / 2 - middle.y * zoom, MARGIN.y - bounds.y * zoom)),
    zoom,
  };
}

/** Pans to show the box, and all of the flow if that fits. Gives nothing if the box shows now. */
export function viewportShowing(
  box: Box,
  flow: Box,
  viewport: Viewport,
  size: Size,
): Viewport | undefined {
  const { zoom } = viewport;
  const along = (axis: 'x' | 'y', side: keyof Size) => {
    const offsetsShowing = (shown: Box) => ({
      least: MARGIN[axis] - shown[axis] * zoom,
      most: size[side] - END_MARGIN[axis] - (shown[axis] + shown[side]) * zoom,
    });
    const [own, all] = [offsetsShowing(box), offsetsShowing(flow)];
    const now = viewport[axis];
    if (now >= own.least && now <= own.most) return now;
    if (all.least <= all.most) return Math.round((all.least + all.most) / 2);
    // Rows above and below matter alike, while sideways it is best to keep what came before.
    if (axis === 'y') return Math.round(Math.max(own.least, (own.least + own.most) / 2));
    return Math.round(Math.max(own.least, Math.min(own.most, now)));
  };
  const [x, y] = [along('x', 'width'), along('y', 'height')];
  return x === viewport.x && y === viewport.y ? undefined : { x, y, zoom };
}
