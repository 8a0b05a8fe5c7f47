import type { NodeId } from '../document/nodes.ts';

export const INSPECTOR_ID = 'inspector';

const FOCUSABLE = 'button, input, select, textarea, [contenteditable="true"]';

/** To the node on the canvas, or for the flow's own settings to whatever opened them. */
export function returnFocus(id: NodeId, opener: Element | null): void {
  const target = document.querySelector(`.react-flow__node[data-id="${CSS.escape(id)}"]`) ?? opener;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

function controls(): HTMLElement[] {
  return [
    ...(document.getElementById(INSPECTOR_ID)?.querySelectorAll<HTMLElement>(FOCUSABLE) ?? []),
  ];
}

/** A rename draws the panel afresh. This gives the focus to the control that takes `wanted`'s place. */
export function keepFocusOn(wanted: EventTarget | null): void {
  const place = wanted instanceof HTMLElement ? controls().indexOf(wanted) : -1;
  if (place !== -1) requestAnimationFrame(() => controls()[place]?.focus());
}
