import type { BlockOutline } from '../../store.ts';
import { type Box, boundsOf, grown } from '../operations/boxes.ts';

const MARGIN = 12;
const CAPTION_HEIGHT = 14;

/** By loop, a box around its body, which takes in the frames of the loops within it. */
export function framesOf(
  outlines: ReadonlyMap<string, Pick<BlockOutline, 'loops'>>,
  boxOf: (id: string) => Box | undefined,
): Map<string, Box> {
  const members = new Map<string, string[]>();
  for (const [id, { loops }] of outlines) {
    const nearest = loops.at(-1);
    if (nearest !== undefined) members.set(nearest, [...(members.get(nearest) ?? []), id]);
  }

  const depthOf = (loop: string) => outlines.get(loop)?.loops.length ?? 0;
  const innermostFirst = [...members].sort(([one], [other]) => depthOf(other) - depthOf(one));
  const frames = new Map<string, Box>();
  for (const [loop, ids] of innermostFirst) {
    const inside = ids.flatMap((id) => [boxOf(id), frames.get(id)]);
    const bounds = boundsOf(inside.filter((box) => box !== undefined));
    if (!bounds || !boxOf(loop)) continue;
    const frame = grown(bounds, MARGIN);
    frames.set(loop, {
      ...frame,
      y: frame.y - CAPTION_HEIGHT,
      height: frame.height + CAPTION_HEIGHT,
    });
  }
  return frames;
}
