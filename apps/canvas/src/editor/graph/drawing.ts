import type { ReactFlowInstance } from '@xyflow/react';
import { createContext, type RefObject, use } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { Catalogue } from '../../api/catalogue.ts';
import type { NodeId } from '../document/nodes.ts';
import type { Wire } from '../document/wires.ts';
import type { EditorState, EditorStore } from '../store.ts';
import type { Point } from './operations/boxes.ts';
import {
  type DrawnEdge,
  type DrawnNode,
  edgesOf,
  nodesOf,
  withSelected,
} from './scene/elements.ts';
import { hasSameScene, type Scene, sceneOf } from './scene/scene.ts';
import type { LooseEnd } from './scene/wire-drop.ts';

/** Where a new node goes. With nothing given, it gets a free place and no wire. */
export interface Spot {
  /** The wire that it completes. */
  end?: LooseEnd;
  /** The wire that it goes into. */
  wire?: Wire;
  /** In the flow's coordinates. */
  at?: Point;
}

/** An `anchor` is in the window's coordinates. */
export type OpenMenu =
  | { kind: 'palette'; spot: Spot; anchor?: Point }
  | { kind: 'context'; anchor: Point }
  | { kind: 'connect' | 'disconnect' | 'insert'; block: string }
  | { kind: 'commands' | 'shortcuts' };

export interface DrawingState {
  scene: Scene;
  /** During a drag these are ahead of the scene, which follows the document. */
  nodes: DrawnNode[];
  edges: DrawnEdge[];
  /** The one node that Tab stops at. Arrow keys lead to the others. */
  tabStop: NodeId | undefined;
  selectedWire?: string;
  /** The wire that a dragged block would go into. */
  wireUnderDrag?: string;
  /** This node takes the keyboard's focus as soon as it is drawn. */
  focusWanted?: NodeId;
  editedNote?: NodeId;
  menu?: OpenMenu;
}

/** What the parts of one graph share. It stays the same object. */
export interface Drawing {
  editor: EditorStore;
  store: StoreApi<DrawingState>;
  catalogue: Catalogue;
  flow: ReactFlowInstance<DrawnNode, DrawnEdge>;
  element: RefObject<HTMLElement | null>;
}

export function createDrawingStore(editor: EditorState, catalogue: Catalogue) {
  const scene = sceneOf(editor, catalogue);
  return createStore<DrawingState>(() => ({
    scene,
    nodes: nodesOf(scene, editor.selection, []),
    edges: edgesOf(scene, []),
    tabStop: tabStopOf(scene, editor),
  }));
}

/** Keeps the drawing in step with the editor, until the function that it gives is called. */
export function followEditor({ editor, store, catalogue }: Drawing): () => void {
  function redraw(now: EditorState, isAfresh = false): void {
    store.setState(({ scene: earlier, nodes, edges }) => {
      const scene = sceneOf(now, catalogue, isAfresh ? undefined : earlier);
      return {
        scene,
        nodes: nodesOf(scene, now.selection, nodes),
        edges: edgesOf(scene, edges),
        tabStop: tabStopOf(scene, now),
      };
    });
  }

  // The editor may have changed since the store was made, during a render.
  redraw(editor.getState());
  return editor.subscribe((now, before) => {
    // Places worked out before the first outlines took no account of a switch's cases.
    const areFirstOutlines = before.outlines.size === 0 && now.outlines.size > 0;
    if (!hasSameScene(before, now)) redraw(now, areFirstOutlines);
    if (now.selection === before.selection) return;
    store.setState(({ scene, nodes }) => ({
      nodes: withSelected(nodes, now.selection),
      tabStop: tabStopOf(scene, now),
      selectedWire: undefined,
    }));
  });
}

function tabStopOf({ boxes, starts }: Scene, { selection }: EditorState): NodeId | undefined {
  return [...selection].findLast((id) => boxes.has(id)) ?? starts[0] ?? [...boxes.keys()][0];
}

/** Without those that an undo or another editor has since removed. */
export function selectedIds({ editor, store }: Drawing): Set<NodeId> {
  const { boxes } = store.getState().scene;
  return new Set([...editor.getState().selection].filter((id) => boxes.has(id)));
}

export const DrawingContext = createContext<Drawing | undefined>(undefined);

/** True while the view is zoomed out too far for text. */
export const IsFarContext = createContext(false);

export function useDrawing(): Drawing {
  const drawing = use(DrawingContext);
  if (!drawing) throw new Error('This is only for use inside a graph.');
  return drawing;
}

export function useDrawn<Part>(selector: (state: DrawingState) => Part): Part {
  return useStore(useDrawing().store, selector);
}
