import type { NodeChangeset, ReactFlowProps } from '@xyflow/react';
import type { MouseEvent as ReactMouseEvent } from 'react';
import type { Drawing } from '../drawing.ts';
import type { DrawnEdge, DrawnNode } from '../scene/elements.ts';
import { dragNodes, dropNodes, dropWire, pointerOf } from './dropping.ts';
import { clearSelection, openMenu, selectWire } from './view.ts';

/** What React Flow reports of the pointer, turned into changes of the editor. */
export function flowHandlersOf(drawing: Drawing) {
  const { editor, store } = drawing;

  function openContextMenu(event: MouseEvent | ReactMouseEvent): void {
    event.preventDefault();
    openMenu(drawing, { kind: 'context', anchor: pointerOf(event) });
  }

  return {
    onNodesChange: (changes) => applyChanges(drawing, changes),
    onNodeClick({ shiftKey, ctrlKey, metaKey }, { id, type }) {
      if (shiftKey || ctrlKey || metaKey) return;
      if (type === 'note') editor.getState().select([id]);
      else editor.getState().inspect(id);
    },
    onNodeDrag: (event, _node, nodes) => dragNodes(drawing, pointerOf(event), nodes),
    onNodeDragStop: (event, _node, nodes) => dropNodes(drawing, pointerOf(event), nodes),
    onConnectEnd: (event, state) => dropWire(drawing, pointerOf(event), state),
    onEdgeClick: (_event, { id }) => selectWire(drawing, id),
    onPaneClick: () => clearSelection(drawing),
    onNodeContextMenu(event, { id, selected }) {
      // A note that is being written keeps the browser's own menu.
      if (store.getState().editedNote === id) return;
      if (!selected) editor.getState().select([id]);
      openContextMenu(event);
    },
    onEdgeContextMenu(event, { id }) {
      selectWire(drawing, id);
      openContextMenu(event);
    },
    onPaneContextMenu(event) {
      editor.getState().select([]);
      openContextMenu(event);
    },
  } satisfies ReactFlowProps<DrawnNode, DrawnEdge>;
}

/** Places and sizes stay in the drawing until the gesture ends. The selection is the editor's. */
function applyChanges({ editor, store }: Drawing, changes: NodeChangeset<DrawnNode>): void {
  store.setState(({ nodes }) => ({ nodes: changes.applyTo(nodes) }));
  const picks = changes.getByType('select');
  if (picks.length === 0) return;
  const selected = store.getState().nodes.filter((node) => node.selected);
  editor.getState().select(selected.map((node) => node.id));
}
