import { type Fields, stringifyJson } from '@millrace/values';
import { toast } from 'sonner';
import { type Drawing, selectedIds } from '../drawing.ts';
import { isForShortcuts } from '../keys.ts';
import type { Point } from '../operations/boxes.ts';
import { copyOf } from '../operations/copy.ts';
import { cornerAround } from './adding.ts';
import { removeSelection, tellFailure } from './editing.ts';
import { focusNode, hasKeyboard, middleOfView } from './view.ts';

function copyOfSelection(drawing: Drawing): Fields {
  const { boxes } = drawing.store.getState().scene;
  return copyOf(drawing.editor.getState().document, selectedIds(drawing), boxes);
}

function selectionAsText(drawing: Drawing): string {
  return stringifyJson(copyOfSelection(drawing), 2);
}

/** Renaming needs the formula parser, which is too large to load with the page. */
async function paste(drawing: Drawing, source: string | Fields, at?: Point): Promise<void> {
  const { readCopy, withPasted } = await import('../operations/paste.ts');
  const { editor, store, catalogue } = drawing;
  const { document, edit, inspect, select } = editor.getState();
  const copy = typeof source === 'string' ? readCopy(source) : source;
  const { boxes } = store.getState().scene;
  const pasted = withPasted(copy, { document, boxes, catalogue, at });
  edit(() => pasted.document);
  inspect(undefined);
  select(pasted.ids);
  if (pasted.ids[0]) focusNode(drawing, pasted.ids[0]);
}

function pasteText(drawing: Drawing, text: string, at = cornerAround(middleOfView(drawing))): void {
  paste(drawing, text, at).catch(tellFailure);
}

export function duplicateSelection(drawing: Drawing): void {
  paste(drawing, copyOfSelection(drawing)).catch(tellFailure);
}

/** The keys go by the browser's own events, which need no permission and work over plain HTTP. */
export function watchClipboard(drawing: Drawing): () => void {
  const isMeant = (event: Event) =>
    isForShortcuts(event) && hasKeyboard(drawing) && !getSelection()?.toString();
  const canEdit = () => !drawing.editor.getState().isReadOnly;

  function onCopy(event: ClipboardEvent): void {
    if (!isMeant(event) || !event.clipboardData || selectedIds(drawing).size === 0) return;
    event.preventDefault();
    event.clipboardData.setData('text/plain', selectionAsText(drawing));
    if (event.type === 'cut' && canEdit()) removeSelection(drawing);
  }

  function onPaste(event: ClipboardEvent): void {
    if (!isMeant(event) || !event.clipboardData || !canEdit()) return;
    event.preventDefault();
    pasteText(drawing, event.clipboardData.getData('text/plain'));
  }

  const watching = new AbortController();
  const { signal } = watching;
  document.addEventListener('copy', onCopy, { signal });
  document.addEventListener('cut', onCopy, { signal });
  document.addEventListener('paste', onPaste, { signal });
  return () => watching.abort();
}

const NO_ACCESS = 'The browser keeps the clipboard from this menu. Use the keyboard shortcut.';

export async function copyByMenu(drawing: Drawing, { isCut }: { isCut: boolean }): Promise<void> {
  try {
    await navigator.clipboard.writeText(selectionAsText(drawing));
  } catch {
    toast.error(NO_ACCESS);
    return;
  }
  if (isCut) removeSelection(drawing);
}

export async function pasteByMenu(drawing: Drawing, at?: Point): Promise<void> {
  try {
    pasteText(drawing, await navigator.clipboard.readText(), at);
  } catch {
    toast.error(NO_ACCESS);
  }
}

/** For a command whose keys must reach the browser, so that it fires its clipboard event. */
export function leavesKeyToBrowser(): boolean {
  return false;
}
