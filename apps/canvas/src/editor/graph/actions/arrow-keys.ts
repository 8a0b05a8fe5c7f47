import type { KeyboardEvent } from 'react';
import { type NodeId, nodeOf } from '../../document/nodes.ts';
import { type Drawing, selectedIds } from '../drawing.ts';
import { isForShortcuts } from '../keys.ts';
import { GRID, nearestTowards, type Point } from '../operations/boxes.ts';
import { moveNodes, resizeNote } from './editing.ts';
import { bringIntoView, focusNode } from './view.ts';

const DIRECTIONS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

export const ARROW_SHORTCUTS = [
  { title: 'Go to the next block', shortcut: 'Arrows' },
  { title: 'Select the next block too', shortcut: 'Shift+Arrows' },
  { title: 'Move the selection', shortcut: 'Mod+Arrows' },
  { title: 'Resize a note', shortcut: 'Mod+Shift+Arrows' },
];

export function onArrowKey(drawing: Drawing, event: KeyboardEvent): void {
  const direction = DIRECTIONS.get(event.key);
  const { tabStop } = drawing.store.getState();
  if (!direction || !tabStop || event.altKey || !isForShortcuts(event.nativeEvent)) return;
  event.preventDefault();
  const step = { x: direction.x * GRID, y: direction.y * GRID };
  if (!event.ctrlKey && !event.metaKey) walk(drawing, tabStop, direction, event.shiftKey);
  else if (event.shiftKey) stretch(drawing, tabStop, step);
  else nudge(drawing, tabStop, step);
}

function walk(drawing: Drawing, current: NodeId, direction: Point, isAdding: boolean): void {
  const { boxes } = drawing.store.getState().scene;
  const selected = selectedIds(drawing);
  const start = boxes.get(current);
  // Until something is selected or focused, there is no place to walk from.
  const isOnIt = selected.size > 0 || document.activeElement?.hasAttribute('data-card');
  const next = (isOnIt && start && nearestTowards(boxes, start, direction)) || current;
  const kept = isAdding ? [...selected, current].filter((id) => id !== next) : [];
  drawing.editor.getState().select([...kept, next]);
  focusNode(drawing, next);
}

function nudge(drawing: Drawing, current: NodeId, step: Point): void {
  const selected = selectedIds(drawing).add(current);
  const moved = [...drawing.store.getState().scene.boxes]
    .filter(([id]) => selected.has(id))
    .map(([id, { x, y }]) => [id, { x: x + step.x, y: y + step.y }] as const);
  moveNodes(drawing, moved, 'nudge');
  bringIntoView(drawing, current);
}

function stretch(drawing: Drawing, id: NodeId, step: Point): void {
  const box = drawing.store.getState().scene.boxes.get(id);
  if (!box || nodeOf(id).kind !== 'note') return;
  const size = { width: box.width + step.x, height: box.height + step.y };
  resizeNote(drawing, id, { ...box, ...size }, `resize ${id}`);
}
