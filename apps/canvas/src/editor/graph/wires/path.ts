import { type GetBezierPathParams, getBezierPath, getSmoothStepPath } from '@xyflow/react';

/** A curve that runs backwards would cross its own cards, so such a wire goes round in steps. */
export function pathBetween(ends: GetBezierPathParams): { path: string; x: number; y: number } {
  const [path, x, y] =
    ends.targetX < ends.sourceX
      ? getSmoothStepPath({ ...ends, borderRadius: 14 })
      : getBezierPath(ends);
  return { path, x, y };
}
