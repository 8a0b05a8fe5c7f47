import {
  entriesOf,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  type Value,
} from '@millrace/values';

/*
 * A flow being edited is plain JSON that may be wrong in any way, and is never changed in place:
 * an edit shares every part that it did not touch, so views can compare by identity.
 */

export type Path = readonly (string | number)[];

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((value, step) => {
    if (Array.isArray(value)) return value[Number(step)];
    return isFields(value) ? getField(value, String(step)) : undefined;
  }, root);
}

const NOTHING: Fields = Object.freeze({});

/** The same empty object for anything that is not an object. */
export function fieldsAt(root: Value | undefined, path: Path): Fields {
  const value = valueAt(root, path);
  return isFields(value) ? value : NOTHING;
}

export function textAt(root: Value | undefined, path: Path): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : undefined;
}

/** A copy with this value at the path, or without the key if it is undefined. Keys keep their order. */
export function withValue(root: Fields, path: Path, value: Value | undefined): Fields {
  const changed = valueAt(root, path) === value ? root : replaced(root, path, value);
  return isFields(changed) ? changed : root;
}

function replaced(
  parent: Value | undefined,
  [step, ...rest]: Path,
  value: Value | undefined,
): Value | undefined {
  if (step === undefined) return value;
  const member = replaced(valueAt(parent, [step]), rest, value);
  if (Array.isArray(parent) || (typeof step === 'number' && !isFields(parent))) {
    const list = Array.isArray(parent) ? parent : [];
    return list.toSpliced(Number(step), 1, ...(member === undefined ? [] : [member]));
  }
  const members = new Map(entriesOf(isFields(parent) ? parent : NOTHING));
  if (member === undefined) members.delete(String(step));
  else members.set(String(step), member);
  return fieldsFrom(members);
}

/** A copy in which a key of the object at the path has another name, in the same place. */
export function withKeyRenamed(root: Fields, path: Path, from: string, to: string): Fields {
  const entries = entriesOf(fieldsAt(root, path));
  return withValue(
    root,
    path,
    fieldsFrom(entries.map(([key, value]) => [key === from ? to : key, value])),
  );
}
