import type { KeyboardEvent, PointerEvent } from 'react';
import { usePanel } from './panel-state.ts';
import styles from './samples.module.css';

const LOWEST = 140;
/** For the top bar and a strip of the drawing. The panel's `max-height` says the same. */
const LEFT_ABOVE = 300;
const STEPS = new Map([
  ['ArrowUp', 40],
  ['ArrowDown', -40],
]);

export function ResizeHandle() {
  const highest = Math.max(LOWEST, window.innerHeight - LEFT_ABOVE);
  const height = Math.min(highest, usePanel().height);

  function resize(to: number): void {
    usePanel.setState({ height: Math.round(Math.max(LOWEST, Math.min(highest, to))) });
  }

  function onPointerMove({ currentTarget, pointerId, clientY }: PointerEvent): void {
    const panel = currentTarget.parentElement;
    if (panel && currentTarget.hasPointerCapture(pointerId)) {
      resize(panel.getBoundingClientRect().bottom - clientY);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS.get(event.key);
    if (!step) return;
    event.preventDefault();
    resize(height + step);
  }

  return (
    <hr
      tabIndex={0}
      aria-label="Height of the samples"
      aria-valuenow={height}
      aria-valuemin={LOWEST}
      aria-valuemax={highest}
      className={styles.handle}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
