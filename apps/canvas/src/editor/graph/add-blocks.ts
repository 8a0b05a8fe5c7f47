import type { Fields } from '@millrace/values';
import { withNode } from './operations/add.ts';
import { boxesOf, withPlaces } from './operations/places.ts';
import { shapesOf } from './operations/shapes.ts';

/** Adds a block under a free id that is made from `name`. Without a place, it gets a free one. */
export function withNewBlock(
  document: Fields,
  name: string,
  block: Fields,
  at?: readonly [number, number],
): { document: Fields; id: string } {
  const { document: added, id } = withNode(document, 'block', name, block);
  const boxes = boxesOf(added, shapesOf(added), boxesOf(document));
  return { document: withPlaces(added, at ? [...boxes, [id, { x: at[0], y: at[1] }]] : boxes), id };
}
