import { listenOnLoopback } from '@millrace/testing/storage';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type Files, refusalNaming, runCapped, successSaying } from './capped.ts';
import { nestedJson } from './large-inputs.ts';

const FAR_TOO_DEEP = 100_000;

type Source = (depth: number) => Promise<{ source: object; files?: Files }>;

function file(path: string, textOf: (depth: number) => string): Source {
  return async (depth) => ({
    source: { type: 'file.read', with: { path } },
    files: { [path]: textOf(depth) },
  });
}

const SOURCES: Record<string, Source> = {
  JSON: file('a.json', (depth) => `[${nestedJson(depth)}]`),
  'JSON Lines': file('a.jsonl', nestedJson),
  XML: file('a.xml', (depth) => `<all>${'<a>'.repeat(depth)}1${'</a>'.repeat(depth)}</all>`),
  async 'an API'(depth) {
    const api = await listenOnLoopback((_, response) => {
      response.setHeader('content-type', 'application/json').end(`[${nestedJson(depth)}]`);
    });
    onTestFinished(api.stop);
    return { source: { type: 'http.list', with: { url: api.origin } } };
  },
  async code(depth) {
    const code = `function each() {
      let value = 1;
      for (let level = 0; level < ${depth}; level++) value = { a: value };
      return value;
    }`;
    return { source: { type: 'code', with: { code } } };
  },
};

describe.each(Object.entries(SOURCES))('a record from %s', (_, sourceOf) => {
  async function show(depth: number, limits = {}) {
    const { source, files } = await sourceOf(depth);
    const shown = { type: 'output', from: 'source' };
    return runCapped({ limits, blocks: { source, shown } }, files);
  }
  // XML's innermost element is text, and not an object.
  const wholeOf = (depth: number) => successSaying('{"a":'.repeat(depth - 1));

  test('may be 199 deep', async () => {
    expect(await show(199)).toEqual(wholeOf(199));
  });

  test('may be 202 deep only once the limit is raised', async () => {
    expect(await show(202)).toEqual(refusalNaming('limits.nesting'));
    expect(await show(202, { nesting: 210 })).toEqual(wholeOf(202));
  });

  test('that is far deeper is refused, however high the limit', async () => {
    expect(await show(FAR_TOO_DEEP)).toEqual(refusalNaming('limits.nesting'));
    expect(await show(50_000, { nesting: FAR_TOO_DEEP })).toEqual({
      code: 1,
      said: expect.stringMatching(/1000 levels deep|stackKilobytes/),
    });
  });
});

test('millions of levels are refused in a heap that has room only for their text', async () => {
  const blocks = { source: { type: 'file.read', with: { path: 'a.jsonl' } } };
  const files = { 'a.jsonl': '['.repeat(5_000_000) + ']'.repeat(5_000_000) };
  expect(await runCapped({ blocks }, files, 128)).toEqual(refusalNaming('limits.nesting'));
});
