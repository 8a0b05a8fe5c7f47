import { useEffect, useRef } from 'react';
import type { NodeId } from '../../document/nodes.ts';
import { bringIntoView } from '../actions/view.ts';
import { useDrawing, useDrawn } from '../drawing.ts';

/** The attributes of the button by which the keyboard reaches a node. */
export function useCardFocus(id: NodeId) {
  const drawing = useDrawing();
  const ref = useRef<HTMLButtonElement>(null);
  const isTabStop = useDrawn((state) => state.tabStop === id);
  const wantsFocus = useDrawn((state) => state.focusWanted === id);
  useEffect(() => {
    if (!wantsFocus) return;
    ref.current?.focus({ preventScroll: true });
    drawing.store.setState({ focusWanted: undefined });
  }, [wantsFocus, drawing]);

  return {
    ref,
    'data-card': id,
    tabIndex: isTabStop ? 0 : -1,
    // Tab lets go of its key on the card that it has reached, which may be out of view.
    onKeyUp: ({ key }: { key: string }) => key === 'Tab' && bringIntoView(drawing, id),
  };
}
