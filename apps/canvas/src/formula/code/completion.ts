import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  insertCompletionText,
  pickedCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { EditorView, tooltips, ViewPlugin } from '@codemirror/view';
import { allFunctions, helpPanel } from './function-help.ts';
import type { Choice, EditorSettings } from './settings.ts';
import {
  fieldSuggestions,
  functionSuggestion,
  pathChoices,
  type Suggestion,
  variableSuggestions,
  type Word,
  wordAt,
} from './suggestions.ts';

/** Pixels between a list and the edge of the window. */
const EDGE = 14;

/** It writes nothing unless asked to, and closes no brackets, so what is typed is what stays. */
export function completion(latest: () => EditorSettings): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, latest())],
      icons: false,
      activateOnTypingDelay: 40,
      // Fields keep the order of the record.
      compareCompletions: () => 0,
    }),
    tooltips({
      tooltipSpace: () => ({
        top: EDGE,
        left: EDGE,
        right: innerWidth - EDGE,
        bottom: innerHeight - EDGE,
      }),
    }),
    escapeFirst,
    EditorView.domEventHandlers({
      click(_event, view) {
        const { choices, kind } = latest();
        if (choices || kind === 'fieldPath') startCompletion(view);
      },
    }),
  ];
}

/** A dialog listens for Escape on the document, on the way down. Only the window hears it sooner. */
const escapeFirst = ViewPlugin.define((view) => {
  function closeList(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !view.hasFocus) return;
    const wasShown = view.dom.querySelector('.cm-tooltip-autocomplete') !== null;
    closeCompletion(view);
    if (!wasShown) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  window.addEventListener('keydown', closeList, true);
  return { destroy: () => window.removeEventListener('keydown', closeList, true) };
});

async function complete(
  { state, pos, explicit }: CompletionContext,
  { kind, scope, choices, readOnly }: EditorSettings,
): Promise<CompletionResult | null> {
  const source = state.doc.toString();
  if (readOnly) return null;
  if (choices) return wholeText(choices(source), source, explicit);
  if (kind === 'fieldPath') return wholeText(pathChoices(scope), source, explicit);
  const word = kind === 'text' ? undefined : wordAt(source, kind, pos);
  if (!word) return null;

  const isBlank = word.from === word.to && !word.isStep && !word.isQuoted;
  const opensTemplate = kind === 'template' && /\{\{ ?$/.test(source.slice(0, pos));
  if (isBlank && !explicit && !opensTemplate) return null;

  const suggestions = word.isVariable ? [] : fieldSuggestions(word, scope);
  if (isBlank || (word.isVariable && !word.isStep)) {
    suggestions.push(
      ...variableSuggestions(source, scope).map((each) =>
        isBlank ? { ...each, boost: -2 } : each,
      ),
    );
  }
  if (word.isVariable) {
    const functions = (await allFunctions()).toSorted((one, other) =>
      one.name.localeCompare(other.name),
    );
    suggestions.push(...functions.map(functionSuggestion));
  }
  return { from: word.from, options: suggestions.map((each) => optionOf(each, word)) };
}

/** Asked for by a click or a key, it lists every choice. While typing, those that hold the text. */
function wholeText(
  choices: readonly Choice[],
  source: string,
  showsAll: boolean,
): CompletionResult {
  const typed = source.toLowerCase();
  const rankOf = ({ label }: Choice) =>
    label === source ? 0 : label.toLowerCase().startsWith(typed) ? 1 : 2;
  const options = choices
    .filter(({ label }) => showsAll || label.toLowerCase().includes(typed))
    .toSorted((one, other) => rankOf(one) - rankOf(other));
  const isSettled = !showsAll && options.length === 1 && options[0]?.label === source;
  return { from: 0, to: source.length, options: isSettled ? [] : options, filter: false };
}

function optionOf({ text, help, ...shown }: Suggestion, { isQuoted }: Word): Completion {
  return {
    ...shown,
    info: help && (() => helpPanel(help)),
    apply(view, option, from, to) {
      const after = view.state.sliceDoc(to);
      const rest = (isQuoted ? /^[^`]*`(?![\w$])/ : /^[\p{L}\p{N}_]*/u).exec(after)?.[0] ?? '';
      const hasBracket = help && after.startsWith('(', rest.length);
      const written = hasBracket ? shown.label : (text ?? shown.label);
      view.dispatch({
        ...insertCompletionText(view.state, written, from - Number(isQuoted), to + rest.length),
        annotations: pickedCompletion.of(option),
      });
    },
  };
}
