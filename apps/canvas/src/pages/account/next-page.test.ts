import { expect, it } from 'vitest';
import { nextPage } from './next-page.ts';

const origin = 'https://flows.example.com';
const after = (next: string) => nextPage({ origin, search: `?${new URLSearchParams({ next })}` });

it('returns to a page of this server, with its filters', () => {
  expect(after('/runs?status=failed#top')).toBe(`${origin}/runs?status=failed#top`);
  expect(nextPage({ origin, search: '' })).toBe(`${origin}/`);
});

it.each([
  'https://other.example/',
  '//other.example',
  '/\\other.example',
  '/.//other.example',
  `${origin}.other.example/`,
  `blob:${origin}/id`,
  'javascript:void 0',
  'http://',
])('stays on this server for %s', (next) => {
  expect(after(next).startsWith(`${origin}/`)).toBe(true);
});
