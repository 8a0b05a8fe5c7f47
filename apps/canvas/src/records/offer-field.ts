import type { DragEvent } from 'react';
import { toast } from 'sonner';
import { type FieldSteps, insertField, startFieldDrag } from '../formula/insert-field.ts';

export function offerField(steps: FieldSteps): void {
  if (insertField(steps)) return;
  toast('Click in a formula first, and then on a field. Or drag the field there.', {
    id: 'no-formula',
  });
}

/** Cancelling the press would keep the focus too, but then no drag could start. */
function handFocusBack(): void {
  const { activeElement } = document;
  if (activeElement instanceof HTMLElement && activeElement.isContentEditable) {
    setTimeout(() => activeElement.focus({ preventScroll: true }));
  }
}

/** What makes an element stand for a field, to click or to drag. */
export function fieldHandle(steps: FieldSteps) {
  return {
    draggable: true,
    onMouseDown: handFocusBack,
    onClick: () => offerField(steps),
    onDragStart: ({ dataTransfer }: DragEvent) => startFieldDrag(dataTransfer, steps),
  };
}
