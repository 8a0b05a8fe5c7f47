import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { toString as textOf } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { PAGES, type Page, parsePage, ROOT } from './manual.ts';

function anchorsOf({ tree }: Page): string[] {
  const slugger = new Slugger();
  const anchors: string[] = [];
  visit(tree, 'heading', (heading) => void anchors.push(slugger.slug(textOf(heading))));
  return anchors;
}

function linksOf(page: Page) {
  const urls: string[] = [];
  visit(page.tree, (node) => {
    if ('url' in node && !URL.canParse(node.url)) urls.push(node.url);
  });
  return urls.map((url) => {
    const [path, anchor] = url.split('#');
    return { url, anchor, target: path ? join(dirname(page.path), path) : page.path };
  });
}

function brokenLinksOf(page: Page): string[] {
  const broken = linksOf(page).filter(({ target, anchor }) => {
    if (anchor === undefined) return !existsSync(join(ROOT, target));
    const other = PAGES.find(({ path }) => path === target);
    return !other || !anchorsOf(other).includes(anchor);
  });
  return broken.map(({ url }) => url);
}

test.each(PAGES)('the links and anchors of $path resolve', (page) => {
  expect(brokenLinksOf(page)).toEqual([]);
});

test('a missing file and a missing heading are both found', () => {
  const page = parsePage('README.md', '[a](nowhere.md) [b](#nothing) [c](LICENSE)');
  expect(brokenLinksOf(page)).toEqual(['nowhere.md', '#nothing']);
});

test('links lead from the README to every page', () => {
  const reached = new Set(['README.md']);
  for (const path of reached) {
    const links = PAGES.filter((page) => page.path === path).flatMap(linksOf);
    for (const { target } of links) reached.add(target);
  }
  expect(PAGES.map(({ path }) => path).filter((path) => !reached.has(path))).toEqual([]);
});
