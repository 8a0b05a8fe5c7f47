import {
  type GetBezierPathParams,
  getBezierPath,
  getSmoothStepPath,
  Position,
} from '@xyflow/react';
import { GAP, STEP } from '../operations/places.ts';

/** The SVG path of a wire, and the point on it for a label. */
export function pathBetween(ends: GetBezierPathParams): { path: string; x: number; y: number } {
  const { sourceX, sourceY, targetX, targetY } = ends;
  if (targetX < sourceX) {
    // A curve that ran backwards would cross its own cards.
    const [path, x, y] = getSmoothStepPath({ ...ends, borderRadius: 14 });
    return { path, x, y };
  }
  if (targetX - sourceX <= STEP || ends.sourcePosition !== Position.Right) {
    const [path, x, y] = getBezierPath(ends);
    return { path, x, y };
  }

  // A long wire keeps to the lower of its two rows, as branches hang under the main line.
  const bend =
    sourceY > targetY ? { sourceX: targetX - GAP.across } : { targetX: sourceX + GAP.across };
  const [curve] = getBezierPath({ ...ends, ...bend });
  return {
    path: `M${sourceX},${sourceY} L${curve.slice(1)} L${targetX},${targetY}`,
    x: (sourceX + targetX) / 2,
    y: Math.max(sourceY, targetY),
  };
}
