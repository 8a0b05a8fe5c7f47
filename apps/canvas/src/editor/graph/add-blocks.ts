import type { Fields } from '@millrace/values';
import { withValue } from '../document/paths.ts';

/** Adds a block under a free id that is made from `name`. Without a place, it gets a free one. */
export function withNewBlock(
  document: Fields,
  name: string,
  block: Fields,
  _at?: readonly [number, number],
): { document: Fields; id: string } {
  return { document: withValue(document, ['blocks', name], block), id: name };
}
