import { insertNewline } from '@codemirror/commands';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { EditorSettings } from './settings.ts';

/** A stray line break would spoil a URL or a path, so a template of one line takes Shift for it. */
export function enterKey(latest: () => EditorSettings): Extension {
  function enter(view: EditorView, hasShift: boolean): true {
    const { kind, choices } = latest();
    const isLongText = kind === 'template' && (hasShift || view.state.doc.lines > 1);
    if (!choices && !view.state.readOnly && (kind === 'formula' || isLongText)) insertNewline(view);
    return true;
  }
  return keymap.of([
    { key: 'Enter', run: (view) => enter(view, false), shift: (view) => enter(view, true) },
  ]);
}

/** A guess is selected as the focus arrives, by keyboard or by mouse. A second click edits it. */
export function guessSelection(latest: () => EditorSettings): Extension {
  return EditorView.domEventHandlers({
    focus(_event, view) {
      if (latest().isGuess)
        view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
    },
    mousedown(_event, view) {
      if (!latest().isGuess || view.hasFocus) return false;
      view.focus();
      return true;
    },
  });
}
