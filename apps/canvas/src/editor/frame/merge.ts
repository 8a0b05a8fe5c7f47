import {
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  isSame,
  keysOf,
  type Value,
} from '@millrace/values';
import type { Path } from '../document/paths.ts';

type Side = Value | undefined;

/** Two people changed one setting in different ways. An absent side removed it. */
export interface Conflict {
  path: Path;
  mine: Side;
  theirs: Side;
}

/**
 * Joins two sets of edits to `base`. Whatever ends up as it is in `mine` is that very object, so
 * views of it do not redraw. A block that both have moved is no conflict.
 */
export function merge(
  base: Fields,
  mine: Fields,
  theirs: Fields,
  winner: 'mine' | 'theirs',
): { document: Fields; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];

  function mergeAt(path: Path, before: Side, own: Side, other: Side): Side {
    if (isSame(before, other) || isSame(own, other)) return own;
    if (isFields(own) && isFields(other))
      return mergeObjects(path, isFields(before) ? before : {}, own, other);
    if (isSame(before, own)) return other;
    if (path[0] !== 'layout') conflicts.push({ path, mine: own, theirs: other });
    return winner === 'mine' ? own : other;
  }

  function mergeObjects(path: Path, before: Fields, own: Fields, other: Fields): Fields {
    const ownKeys = keysOf(own);
    const hasOwnOrder = keysOf(before).some((key, at) => ownKeys[at] !== key);
    const keys = new Set((hasOwnOrder ? [own, other] : [other, own]).flatMap(keysOf));
    const entries = [...keys].map(
      (key) =>
        [
          key,
          mergeAt([...path, key], getField(before, key), getField(own, key), getField(other, key)),
        ] as const,
    );
    return fieldsFrom(entries.filter(([, value]) => value !== undefined));
  }

  const merged = mergeAt([], base, mine, theirs);
  return { document: isFields(merged) ? merged : mine, conflicts };
}
