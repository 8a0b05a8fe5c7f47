import type { Draft } from '../../schema-form/draft.ts';
import { confirm } from '../../ui/confirm.tsx';
import { type NodeId, nodeOf } from '../document/nodes.ts';
import { valueAt } from '../document/paths.ts';
import type { EditorStore } from '../store.ts';

const DRAFTS = new WeakMap<EditorStore, Map<NodeId, Map<string, Draft>>>();

/** Half-written JSON is not in the document, yet must still be there after a look at another block. */
export function draftsOf(editor: EditorStore, id: NodeId): Map<string, Draft> {
  const byNode = DRAFTS.get(editor) ?? new Map<NodeId, Map<string, Draft>>();
  const drafts = byNode.get(id) ?? new Map<string, Draft>();
  DRAFTS.set(editor, byNode.set(id, drafts));
  return drafts;
}

/** False if a publish would leave out something that was typed, and the user would sooner mend it. */
export async function mayPublish(editor: EditorStore): Promise<boolean> {
  const { document, reveal, inspect } = editor.getState();
  for (const [id, drafts] of DRAFTS.get(editor) ?? []) {
    const [setting] = drafts.keys();
    const isGone = id !== '' && valueAt(document, nodeOf(id).path) === undefined;
    if (setting === undefined || isGone) continue;
    (id === '' ? inspect : reveal)(id);
    const goesOn = await confirm({
      title: `"${setting}" is not valid JSON yet`,
      text: 'What you typed there is not part of the flow, which has the last valid value instead.',
      action: 'Go on without it',
    });
    if (!goesOn) return false;
    drafts.clear();
  }
  return true;
}
