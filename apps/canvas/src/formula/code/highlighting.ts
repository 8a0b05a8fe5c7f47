import type { Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { formulaSpans, type Span, type Syntax, type Token, tokensOf } from '@millrace/formula';
import type { EditorSettings } from './settings.ts';

function marked(spans: readonly Span[], name: string) {
  const mark = Decoration.mark({ class: `cm-formula-${name}` });
  return spans.filter(({ from, to }) => from < to).map(({ from, to }) => mark.range(from, to));
}

function styleOf({ type }: Token, next: Token | undefined): string {
  return type === 'variable' && next?.text === '(' ? 'function' : type;
}

function highlightingOf(syntax: Syntax): Extension {
  const tokens = EditorView.decorations.compute(['doc'], ({ doc }) => {
    const marks = tokensOf(doc.toString(), syntax).flatMap((token, at, all) =>
      marked([token], styleOf(token, all[at + 1])),
    );
    return Decoration.set(marks);
  });
  if (syntax === 'formula') return tokens;
  const tints = EditorView.outerDecorations.compute(['doc'], ({ doc }) => {
    const withBraces = formulaSpans(doc.toString(), syntax).map(({ from, to }) => ({
      from: from - 2,
      to: Math.min(to + 2, doc.length),
    }));
    return Decoration.set(marked(withBraces, 'filled'));
  });
  return [tokens, tints];
}

export const highlighting = {
  formula: highlightingOf('formula'),
  template: highlightingOf('template'),
};

/** The marks hold for this text only: an edit would leave them in the wrong place. */
export function problemMarks({ mistake, traps = [] }: EditorSettings, text: string): Extension {
  const marks = [...marked(mistake ? [mistake] : [], 'mistake'), ...marked(traps, 'trap')];
  return EditorView.decorations.compute(['doc'], ({ doc }) =>
    Decoration.set(doc.toString() === text ? marks : [], true),
  );
}
