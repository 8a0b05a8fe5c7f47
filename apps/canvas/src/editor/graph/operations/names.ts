import { entriesOf, type Fields } from '@millrace/values';
import { type NodeKind, nodeId, nodeOf } from '../../document/nodes.ts';
import { fieldsAt, textAt } from '../../document/paths.ts';

const LONGEST_NAME = 32;

/** A former id is taken too, as its block's pointer is still kept under it. */
export function takenNames(document: Fields, kind: NodeKind): Set<string> {
  const section = fieldsAt(document, nodeOf(nodeId(kind, '')).path.slice(0, 1));
  return new Set(
    entriesOf(section).flatMap(([name, node]) => [name, textAt(node, ['was']) ?? name]),
  );
}

/** An identifier that reads like `wanted`, numbered from 2 if that is taken. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  const words = wanted
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[A-Za-z0-9]+/g) ?? ['block'];
  const name = words.join('_').replace(/^\d/, '_$&').slice(0, LONGEST_NAME);
  if (!taken.has(name)) return name;
  // "map2" is followed by "map3", but a year is no such count.
  const stem = name.replace(/(?<=[A-Za-z])\d{1,2}$/, '');
  const joint = /\d$/.test(stem) ? '_' : '';
  let count = 2;
  while (taken.has(`${stem}${joint}${count}`)) count += 1;
  return `${stem}${joint}${count}`;
}
