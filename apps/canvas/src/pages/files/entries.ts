import type { ReplyOf } from '../../api/client.ts';
import { pathIn } from './place.ts';

type StoredFile = ReplyOf<'GET /api/files'>['files'][number];

export interface Entry {
  name: string;
  path: string;
  size: number;
  modifiedAt: string;
  /** For a folder: how many files it has, at any depth. */
  files?: number;
}

const BY_NAME = new Intl.Collator('en', { numeric: true });

/** What a folder holds, its folders first. Storage has no folders but the paths of its files. */
export function entriesIn(folder: string, files: readonly StoredFile[]): Entry[] {
  const prefix = pathIn(folder, '');
  const folders = new Map<string, Entry>();
  const own: Entry[] = [];
  for (const { path, size, modifiedAt } of new Map(
    files.map((file) => [file.path, file]),
  ).values()) {
    const [name = '', ...deeper] = path.slice(prefix.length).split('/');
    if (deeper.length === 0) {
      own.push({ name, path, size, modifiedAt });
      continue;
    }
    const before = folders.get(name);
    folders.set(name, {
      name,
      path: prefix + name,
      size: (before?.size ?? 0) + size,
      modifiedAt: before && before.modifiedAt > modifiedAt ? before.modifiedAt : modifiedAt,
      files: (before?.files ?? 0) + 1,
    });
  }
  const byName = (one: Entry, other: Entry) => BY_NAME.compare(one.name, other.name);
  return [...[...folders.values()].sort(byName), ...own.sort(byName)];
}
