import { KeptDrafts } from '../../schema-form/draft.ts';
import { type NodeId, nodeOf } from '../document/nodes.ts';
import { useEditorStore } from '../store.ts';
import { BlockInspector } from './block-inspector.tsx';
import { FlowInspector } from './flow-inspector.tsx';
import { draftsOf } from './half-written.ts';
import { TriggerInspector } from './trigger-inspector.tsx';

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
