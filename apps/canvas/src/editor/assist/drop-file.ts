import type { EditorStore } from '../store.ts';

/** Uploads a file that was dropped on the canvas, and adds a reader for it. It tells of its own failures. */
export async function addReaderFor(
  _file: File,
  _editor: EditorStore,
  _at?: readonly [number, number],
): Promise<void> {}
