import type { Fields } from '@millrace/values';
import type { Catalogue } from '../../api/catalogue.ts';
import { withKeyRenamed } from './paths.ts';

/** Gives blocks new ids, by old id, and rewrites every wire, formula and setting that names them. */
export function withBlocksRenamed(
  document: Fields,
  names: ReadonlyMap<string, string>,
  _catalogue: Catalogue,
): Fields {
  return [...names].reduce(
    (each, [from, to]) => withKeyRenamed(each, ['blocks'], from, to),
    document,
  );
}
