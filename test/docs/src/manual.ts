import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { visit } from 'unist-util-visit';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export interface Page {
  /** From the project's root. */
  path: string;
  tree: Root;
  examples: Example[];
}

/** A fenced block of a page. */
export interface Example {
  /** `PATH:LINE` */
  place: string;
  language: string;
  /** The words after the language, which a reader does not see: `fragment`, or `settings=sort`. */
  marks: Map<string, string>;
  text: string;
  /** The file that the paragraph before it ends with, as in "Save this as `a.json`:". */
  file: string | undefined;
}

export function parsePage(path: string, text: string): Page {
  const tree = fromMarkdown(text, {
    extensions: [gfmTable()],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
  const examples: Example[] = [];
  visit(tree, 'code', (code, index = 0, parent) => {
    examples.push({
      place: `${path}:${code.position?.start.line}`,
      language: code.lang ?? '',
      marks: new Map(code.meta?.split(/\s+/).map(markOf)),
      text: code.value,
      file: fileNamedBy(parent?.children[index - 1]),
    });
  });
  return { path, tree, examples };
}

function markOf(word: string): [string, string] {
  const [name = '', value = ''] = word.split('=');
  return [name, value];
}

function fileNamedBy(node: Nodes | undefined): string | undefined {
  if (node?.type !== 'paragraph') return undefined;
  const [name, colon] = node.children.slice(-2);
  const isNamed = name?.type === 'inlineCode' && colon?.type === 'text' && colon.value === ':';
  return isNamed && /^[\w./-]+\.\w+$/.test(name.value) ? name.value : undefined;
}

export function inlineCodeOf({ tree }: Page): string[] {
  const spans: string[] = [];
  visit(tree, 'inlineCode', ({ value }) => void spans.push(value.replaceAll('\n', ' ')));
  return spans;
}

function pathsUnder(folder: string): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
}

export const PAGES = ['README.md', ...pathsUnder('docs'), ...pathsUnder('examples')].map((path) =>
  parsePage(path, readFileSync(join(ROOT, path), 'utf8')),
);

/** The generated pages print examples from declarations, whose own tests run them. */
export const WRITTEN_PAGES = PAGES.filter(({ path }) => !path.startsWith('docs/reference/'));

export function pageAt(path: string): Page {
  const page = PAGES.find((each) => each.path === path);
  if (!page) throw new Error(`There is no page ${path}.`);
  return page;
}
