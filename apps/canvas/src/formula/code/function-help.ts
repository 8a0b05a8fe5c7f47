import { type BriefHelp, type FunctionExample, jsonataHelp } from '@millrace/formula';
import { excerpt } from '@millrace/values';
import { call } from '../../api/client.ts';
import styles from './code.module.css';

type Help = BriefHelp & { examples?: readonly FunctionExample[] };

let asked: Promise<readonly Help[]> | undefined;

/** The help for Millrace's own comes from the server: importing it would bring their code along. */
export function allFunctions(): Promise<readonly Help[]> {
  asked ??= call('GET /api/functions', {}).then(
    ({ functions }) => [...jsonataHelp, ...functions],
    () => {
      asked = undefined;
      return jsonataHelp;
    },
  );
  return asked;
}

export function helpPanel({ signature, description, examples = [] }: Help): HTMLElement {
  const words = description
    .split('`')
    .map((part, at) => (at % 2 === 1 ? element('code', part) : part));
  const shown = examples
    .slice(0, 1)
    .map(({ formula, result }) => element('code', `${formula} → ${excerpt(result)}`));
  for (const example of shown) example.className = 'muted';
  const panel = element('div', element('code', signature), element('p', ...words), ...shown);
  panel.className = styles.help ?? '';
  return panel;
}

function element(tag: 'div' | 'p' | 'code', ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
