import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import { useEffect, useRef, useState } from 'react';
import { useCatalogue } from '../../api/catalogue.ts';
import { useEditorStore } from '../store.ts';
import { onArrowKey } from './actions/arrow-keys.ts';
import { watchClipboard } from './actions/clipboard.ts';
import { dropTargetOf } from './actions/dropping.ts';
import { createDrawingStore, type Drawing, DrawingContext, followEditor } from './drawing.ts';
import { EmptyCanvas } from './empty-canvas.tsx';
import styles from './graph.module.css';
import { Menus } from './menus/menus.tsx';
import type { DrawnEdge, DrawnNode } from './scene/elements.ts';
import { Surface } from './surface.tsx';
import { Toolbars } from './toolbars.tsx';
import { useInspectedInView, useOpeningViewport } from './use-view.ts';

/** The drawing of the editor around it, with its palette and tools. It fills its parent. */
export function Graph() {
  const editor = useEditorStore();
  const [shown, setShown] = useState({ editor, key: 0 });
  // A drawing belongs to one editor, so another one starts it afresh.
  if (shown.editor !== editor) setShown({ editor, key: shown.key + 1 });
  return (
    <ReactFlowProvider key={shown.key}>
      <Canvas />
    </ReactFlowProvider>
  );
}

function Canvas() {
  const editor = useEditorStore();
  const catalogue = useCatalogue();
  const flow = useReactFlow<DrawnNode, DrawnEdge>();
  const element = useRef<HTMLElement>(null);
  const [drawing] = useState((): Drawing => {
    const store = createDrawingStore(editor.getState(), catalogue);
    return { editor, store, catalogue, flow, element };
  });
  useEffect(() => followEditor(drawing), [drawing]);
  useEffect(() => watchClipboard(drawing), [drawing]);
  const opening = useOpeningViewport(drawing);
  useInspectedInView(drawing, !!opening);

  return (
    <DrawingContext value={drawing}>
      <section
        ref={element}
        aria-label="Canvas"
        className={styles.canvas}
        tabIndex={-1}
        onKeyDown={(event) => onArrowKey(drawing, event)}
        {...dropTargetOf(drawing)}
      >
        <Toolbars />
        <EmptyCanvas />
        {opening && <Surface opening={opening} />}
      </section>
      <Menus />
    </DrawingContext>
  );
}
