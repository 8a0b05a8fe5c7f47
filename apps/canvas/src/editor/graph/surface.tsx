import '@xyflow/react/dist/base.css';
import {
  Background,
  MiniMap,
  ReactFlow,
  SelectionMode,
  type SnapGrid,
  useViewportStore,
  type Viewport,
} from '@xyflow/react';
import { useMemo } from 'react';
import { useEditor } from '../store.ts';
import { flowHandlersOf } from './actions/flow-handlers.ts';
import { IsFarContext, useDrawing, useDrawn } from './drawing.ts';
import styles from './graph.module.css';
import { BlockNode } from './nodes/block-node.tsx';
import { LoopFrames } from './nodes/loop-frames.tsx';
import { NoteNode } from './nodes/note-node.tsx';
import { TriggerNode } from './nodes/trigger-node.tsx';
import { GRID } from './operations/boxes.ts';
import { ZOOM } from './scene/viewports.ts';
import { DraggedWire, DraggedWireHint } from './wires/dragged-wire.tsx';
import { StartEdge, WireEdge } from './wires/wire-edge.tsx';

const NODE_TYPES = { block: BlockNode, trigger: TriggerNode, note: NoteNode };
const EDGE_TYPES = { wire: WireEdge, start: StartEdge };
const SNAP_GRID: SnapGrid = [GRID, GRID];
const ADDING_KEYS = ['Shift', 'Control', 'Meta'];

/** Up to this many, nodes out of view stay in the page, where search and screen readers find them. */
const MOST_DRAWN_UNSEEN = 80;
const LEAST_FOR_MINIMAP = 2;

export function Surface({ opening }: { opening: Viewport }) {
  const drawing = useDrawing();
  const nodes = useDrawn((state) => state.nodes);
  const edges = useDrawn((state) => state.edges);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < ZOOM.leastWithText);
  const handlers = useMemo(() => flowHandlersOf(drawing), [drawing]);

  return (
    <IsFarContext value={isFar}>
      <ReactFlow
        aria-label="Blocks and wires"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        connectionLineComponent={DraggedWire}
        defaultViewport={opening}
        minZoom={ZOOM.least}
        maxZoom={ZOOM.most}
        onlyRenderVisibleElements={nodes.length > MOST_DRAWN_UNSEEN}
        nodesDraggable={!isReadOnly}
        nodeDragThreshold={3}
        snapToGrid
        snapGrid={SNAP_GRID}
        panOnScroll
        panOnScrollSpeed={1}
        zoomOnDoubleClick={false}
        selectionMode={SelectionMode.Partial}
        multiSelectionKeyCode={ADDING_KEYS}
        elevateNodesOnSelect={false}
        elevateEdgesOnSelect={false}
        connectOnClick={false}
        connectionRadius={0}
        connectionDragThreshold={6}
        // Cards have their own buttons and keys, and Space must stay free to press a button.
        disableKeyboardA11y
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        {...handlers}
      >
        {!isFar && <Background gap={2 * GRID} size={1.4} />}
        <LoopFrames />
        <DraggedWireHint />
        {nodes.length >= LEAST_FOR_MINIMAP && (
          <MiniMap
            ariaLabel="Minimap"
            className={styles.minimap}
            width={148}
            height={88}
            nodeBorderRadius={10}
            pannable
            zoomable
          />
        )}
      </ReactFlow>
    </IsFarContext>
  );
}
