import type { Draft } from '../../schema-form/draft.ts';
import { KeptDrafts } from '../../schema-form/draft.ts';
import { type NodeId, nodeOf } from '../document/nodes.ts';
import { type EditorStore, useEditorStore } from '../store.ts';
import { BlockInspector } from './block-inspector.tsx';
import { FlowInspector } from './flow-inspector.tsx';
import { TriggerInspector } from './trigger-inspector.tsx';

const DRAFTS = new WeakMap<EditorStore, Map<NodeId, Map<string, Draft>>>();

/** Half-written JSON is not in the document, yet must still be there after a look at another block. */
function draftsOf(editor: EditorStore, id: NodeId): Map<string, Draft> {
  const byNode = DRAFTS.get(editor) ?? new Map<NodeId, Map<string, Draft>>();
  const drafts = byNode.get(id) ?? new Map<string, Draft>();
  DRAFTS.set(editor, byNode.set(id, drafts));
  return drafts;
}

const INSPECTORS = { block: BlockInspector, trigger: TriggerInspector, note: () => null };

export default function InspectorBody({ id, onClose }: { id: NodeId; onClose(): void }) {
  const { kind, name } = nodeOf(id);
  const NodeInspector = INSPECTORS[kind];
  return (
    <KeptDrafts value={draftsOf(useEditorStore(), id)}>
      {id === '' ? (
        <FlowInspector onClose={onClose} />
      ) : (
        <NodeInspector name={name} onClose={onClose} />
      )}
    </KeptDrafts>
  );
}
