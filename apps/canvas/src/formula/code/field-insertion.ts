import type { Extension } from '@codemirror/state';
import { dropCursor, EditorView } from '@codemirror/view';
import type { Span } from '@millrace/formula';
import { droppedField, type FieldSteps, receiveFields, spelledFor } from '../insert-field.ts';
import type { EditorSettings } from './settings.ts';

/** Takes the fields that are clicked in the samples while it last had the focus, or dropped on it. */
export function fieldInsertion(latest: () => EditorSettings): Extension {
  function insert(view: EditorView, steps: FieldSteps, wanted: Span): boolean {
    const { kind, choices, readOnly } = latest();
    if (kind === 'text' || readOnly || !view.dom.isConnected) return false;
    const text = view.state.doc.toString();
    const holdsOneField = kind === 'fieldPath' || choices;
    const { from, to } = holdsOneField ? { from: 0, to: text.length } : wanted;
    const spelled = spelledFor(kind, steps, text, { from, to });
    view.dispatch({
      changes: { from, to, insert: spelled },
      selection: { anchor: from + spelled.length },
      userEvent: 'input.drop',
    });
    view.focus();
    return true;
  }

  return [
    dropCursor(),
    EditorView.domEventHandlers({
      focus(_event, view) {
        receiveFields((steps) => insert(view, steps, view.state.selection.main));
      },
      drop(event, view) {
        const steps = droppedField(event.dataTransfer);
        if (!steps) return false;
        const at = view.posAtCoords({ x: event.clientX, y: event.clientY }, false);
        const place = latest().isGuess
          ? { from: 0, to: view.state.doc.length }
          : { from: at, to: at };
        insert(view, steps, place);
        return true;
      },
    }),
  ];
}
