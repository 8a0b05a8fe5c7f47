import { useReactFlowStoreApi, type Viewport } from '@xyflow/react';
import { useEffect, useLayoutEffect, useState } from 'react';
import type { EditorStore } from '../store.ts';
import { bringIntoView, regainFocus, screenBoxOf } from './actions/view.ts';
import type { Drawing } from './drawing.ts';
import { boundsOf } from './operations/boxes.ts';
import { STEP } from './operations/places.ts';
import { CARD } from './operations/shapes.ts';
import { viewportFitting, ZOOM } from './scene/viewports.ts';

/** Where each editor was left, for when its tab is opened again. */
const lastViewports = new WeakMap<EditorStore, Viewport>();

/** The room that a first block and the next few will take. */
const ROOM_TO_START = { x: 0, y: 0, width: 4 * STEP, height: 3 * CARD.head };

/** Known before anything is drawn, so that a large flow is never drawn whole. */
export function useOpeningViewport(drawing: Drawing): Viewport | undefined {
  const [opening, setOpening] = useState<Viewport>();
  useLayoutEffect(() => {
    const bounds = boundsOf(drawing.store.getState().scene.boxes.values());
    const size = screenBoxOf(drawing);
    const fitting = bounds
      ? viewportFitting(bounds, size, ZOOM.leastOnOpening)
      : viewportFitting(ROOM_TO_START, size, 1);
    setOpening(lastViewports.get(drawing.editor) ?? fitting);
  }, [drawing]);
  return opening;
}

/** Keeps the inspected node in view, as it changes and as panels take room from the drawing. */
export function useInspectedInView(drawing: Drawing, isDrawn: boolean): void {
  const { viewportStore } = useReactFlowStoreApi();
  useEffect(() => {
    if (!isDrawn) return undefined;
    const { editor, flow } = drawing;
    const show = (id = editor.getState().inspected) => id && bringIntoView(drawing, id);
    show();

    const stopWatchingEditor = editor.subscribe((now, before) => {
      if (now.revealed !== before.revealed) show(now.revealed?.id);
      else if (now.inspected !== before.inspected) show();
      if (now.inspected !== before.inspected) requestAnimationFrame(() => regainFocus(drawing));
    });
    const stopWatchingSize = viewportStore.subscribe((now, before) => {
      if (now.transform !== before.transform) lastViewports.set(editor, flow.getViewport());
      if (now.width < before.width || now.height < before.height) show();
    });
    return () => {
      stopWatchingSize();
      stopWatchingEditor();
    };
  }, [drawing, viewportStore, isDrawn]);
}
