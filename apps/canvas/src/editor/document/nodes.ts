import type { Path } from './paths.ts';

/** What is drawn: a block's id, `trigger:NAME` or `note:NAME`. It is also its key in `layout`. */
export type NodeId = string;

export type NodeKind = 'block' | 'trigger' | 'note';

const SECTIONS = { block: 'blocks', trigger: 'triggers', note: 'notes' } as const;

export function nodeId(kind: NodeKind, name: string): NodeId {
  return kind === 'block' ? name : `${kind}:${name}`;
}

/** `path` leads to it in the document. */
export function nodeOf(id: NodeId): { kind: NodeKind; name: string; path: Path } {
  const kind = id.startsWith('trigger:') ? 'trigger' : id.startsWith('note:') ? 'note' : 'block';
  const name = kind === 'block' ? id : id.slice(kind.length + 1);
  return { kind, name, path: [SECTIONS[kind], name] };
}
