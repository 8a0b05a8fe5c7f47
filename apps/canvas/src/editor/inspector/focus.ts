import type { NodeId } from '../document/nodes.ts';

export const INSPECTOR_ID = 'inspector';

const FOCUSABLE = 'button, input, select, textarea, [contenteditable="true"]';

export function focusInspector(): void {
  document.getElementById(INSPECTOR_ID)?.focus();
}

/** Opening a card by keyboard takes the focus into the panel. Gives a function that stops this. */
export function followKeysOnCards(): () => void {
  function onClick({ detail, target }: MouseEvent): void {
    const isByKey = detail === 0;
    if (isByKey && target instanceof Element && target.matches('[data-card]')) focusInspector();
  }
  // At the window, React has already drawn the panel that the click opens.
  window.addEventListener('click', onClick);
  return () => window.removeEventListener('click', onClick);
}

/** To the node on the canvas, or for the flow's own settings to whatever opened them. */
export function returnFocus(id: NodeId, opener: Element | null): void {
  const target = document.querySelector(`[data-card="${CSS.escape(id)}"]`) ?? opener;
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
