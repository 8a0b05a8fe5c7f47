import { type Example, type Page, WRITTEN_PAGES } from './manual.ts';

/** Pages that are followed from top to bottom in a shell. */
export const WALKTHROUGHS = [
  'README.md',
  'docs/tutorial.md',
  'docs/library.md',
  'examples/documents/README.md',
  'examples/sales/README.md',
];

/** Each names the test that takes such an example. A `step` is left to its page's walkthrough. */
export type Kind = 'fragment' | 'json' | 'shell' | 'request' | 'script' | 'xml' | 'step';

export function kindOf({ language, marks, file }: Example, page: Page): Kind | undefined {
  if (marks.has('fragment')) return 'fragment';
  if (language === 'xml' || marks.has('xml-record')) return 'xml';
  if (language === 'json' || language === 'jsonc') return 'json';
  if (language === 'sh') return 'shell';
  if (language === 'http') return 'request';
  if (language === 'js' && marks.has('code-block')) return 'script';
  const isStep = marks.has('output') || (file !== undefined && ['js', 'diff'].includes(language));
  return isStep && WALKTHROUGHS.includes(page.path) ? 'step' : undefined;
}

export function examplesOf(kind: Kind | undefined): (Example & { page: Page })[] {
  return WRITTEN_PAGES.flatMap((page) =>
    page.examples
      .filter((example) => kindOf(example, page) === kind)
      .map((example) => ({ ...example, page })),
  );
}
