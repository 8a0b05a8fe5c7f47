import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileBlocks } from '@millrace/blocks-files';
import { DEFAULT_LIMITS, scopeWith, type Value } from '@millrace/kit';
import { cutShort, fakeApi, respond } from '@millrace/kit/fake-api';
import { sampleCompany, startSampleApi } from '@millrace/sample-api';
import { output, outputOf, problemsOf, runBlocks, temporaryFolder } from '@millrace/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { httpBlocks as blocks } from './index.ts';
import { httpList } from './list.ts';

import { BY_CURSOR, list, numbers } from './test-listing.ts';

describe('a bad second page', () => {
  const first = { results: [1], next: 'a' };

  it('is the only one to be asked for again', async () => {
    const { records, targets } = await list({}, [first, respond(500), { results: [2] }]);
    expect(records).toEqual([1, 2]);
    expect(targets).toEqual(['/', '/?after=a', '/?after=a']);
  });

  it.each([
    ['Gave up after 7 attempts', respond(500)],
    ['HTML', respond(200, '<!doctype html><p>Sign in', { 'content-type': 'text/html' })],
    ['dropped before the reply was whole', cutShort],
    ['cut short', respond(200, '{"results":[2,')],
    ['The body is empty', respond(200)],
    ['The body is text', respond(200, '"busy"')],
    ['report a failure', { ok: false }],
    ['report a failure', { message: 'Slow down' }],
    ['report a failure', { results: [], errors: [{ code: 601 }] }],
    ['is text, not a list', { results: 'busy' }],
  ])('fails the run with "%s"', async (cause, answer) => {
    const { status, error } = await list({}, [first, answer]);
    expect(status).toBe('failed');
    expect(error).toMatch(/^Page 2: GET http/);
    expect(error).toContain(cause);
  });

  it('is named by a run that passes its time limit while it waits to try again', async () => {
    const { url } = await fakeApi([first, respond(503)]);
    const settings = { url, records: 'results', paging: BY_CURSOR, retry: { delaySeconds: 30 } };
    const flow = { listed: { type: 'http.list', with: settings }, shown: output('listed') };
    const { error } = await runBlocks(flow, { blocks, timeoutSeconds: 3 });
    expect(error?.message).toMatch(/time limit of 3 seconds.*retry.*GET http.* answered 503\.$/);
  });

  it('leaves the last good output untouched', async () => {
    const { url } = await fakeApi([{ results: [{ id: 1 }], next: 'a' }, respond(200, '<p>')]);
    const directory = temporaryFolder();
    writeFileSync(join(directory, 'all.csv'), 'id\n7\n');
    const flow = {
      listed: { type: 'http.list', with: { url, records: 'results', paging: BY_CURSOR } },
      save: { type: 'file.write', from: 'listed', with: { path: 'all.csv' } },
    };
    const { error } = await runBlocks(flow, { blocks: [...blocks, ...fileBlocks], directory });
    expect(error?.cause).toContain('Page 2');
    expect(readdirSync(directory)).toEqual(['all.csv']);
    expect(readFileSync(join(directory, 'all.csv'), 'utf8')).toBe('id\n7\n');
  });

  it('is a warning if a rule skips it, though not on the first page', async () => {
    const rules = [{ status: 404, outcome: 'skip' }];
    expect((await list({ rules }, [first, respond(404)])).status).toBe('warned');
    expect((await list({ rules }, [respond(404)])).status).toBe('succeeded');
  });
});

describe('the records path', () => {
  const nested = { tags: ['a', 'b'], data: { items: [{ id: 1 }] } };

  it.each([
    ['results', nested, 'Did you mean "data.items"?'],
    ['data', nested, 'Set "records" to "data.items"'],
    [undefined, nested, 'Set "records" to "data.items"'],
    ['results', [1], 'Leave "records" out'],
  ])('%s misses in %j', async (records, body, advice) => {
    expect((await list({ records }, [body])).error).toContain(advice);
  });

  it.each([
    [{ records: undefined }, [1, 2], [1, 2]],
    [{}, { results: { id: 1, tags: ['a'] } }, [{ id: 1, tags: ['a'] }]],
    [{}, { success: true, errors: [] }, []],
    [{}, { results: null }, []],
    [{}, respond(204), []],
    [{ missingRecords: 'empty' }, { links: [{ rel: 'self' }] }, []],
  ])('with %j finds the records of %j', async (settings, body, records) => {
    expect(await list(settings, [body])).toMatchObject({ records, status: 'succeeded' });
  });
});

describe('the report', () => {
  it('says that a cap cut the list short, and only if it did', async () => {
    const paging = { ...BY_CURSOR, maxPages: 2 };
    const endless = await list({ paging }, ({ query }) => ({
      results: [1],
      next: `${query.after}+`,
    }));
    expect(endless.requests).toHaveLength(2);
    expect(endless.notes).toMatchObject([
      { level: 'warning', message: expect.stringContaining('cut short') },
    ]);
    expect((await list({ paging }, [{ results: [1], next: 'a' }, { results: [2] }])).status).toBe(
      'succeeded',
    );
  });

  it('has one note for many parents, whose records stay in order', async () => {
    const settings = { query: { of: '{{ $ }}', since: '{{ $pointer }}' }, concurrency: 3 };
    const { records, notes, targets } = await list(
      settings,
      ({ query }) =>
        query.after
          ? { results: [`${query.of}b`] }
          : { results: [`${query.of}a`], next: query.of ?? '' },
      [1, 2, 3],
    );
    expect(records).toEqual(['1a', '1b', '2a', '2b', '3a', '3b']);
    expect(targets).toContain('/?of=1');
    expect(notes).toEqual([
      { level: 'note', message: 'Paging ended: "next" named no next page.', times: 3 },
    ]);
  });
});

it.each([BY_CURSOR, { type: 'url', next: 'link' }, { type: 'offset', param: 'after' }])(
  'resumes after any page by %j, and names the place of a record',
  async (paging) => {
    const api = await fakeApi(({ query }) => {
      const from = Number(query.after ?? 0);
      const more = from < 4 && { next: from + 2, link: `?after=${from + 2}` };
      return { results: numbers(6).slice(from, from + 2), ...more };
    });
    const scope = scopeWith({});
    const { block } = httpList.configure({ url: api.url, records: 'results', paging });
    const connections = { redact: (text: string) => text };
    const source = await block.start({ limits: DEFAULT_LIMITS, scope, connections, note() {} });
    onTestFinished(source.close);
    async function read(resumeFrom?: Value) {
      const pages = [];
      const { signal } = new AbortController();
      for await (const page of source.read({}, scope, { signal, resumeFrom })) {
        pages.push({ ...page, placeOf: page.placeOf(1) });
      }
      return pages;
    }

    const pages = await read();
    expect(pages.flatMap(({ records }) => records)).toEqual(numbers(6));
    expect(pages[2]).toMatchObject({ placeOf: 'page 3, record 2' });
    for (const [index, { resume }] of pages.entries()) {
      expect(await read(JSON.parse(JSON.stringify(resume)))).toEqual(pages.slice(index + 1));
    }
  },
);

it('is refused by the check without a place for its cursor', () => {
  const listed = {
    type: 'http.list',
    with: { url: 'https://example.com', paging: { type: 'cursor', param: 'a' } },
  };
  expect(problemsOf({ listed }, { blocks })).toEqual([
    expect.stringContaining('Say where the cursor is'),
  ]);
});

it('reads the whole of a failing API with the default retries', async () => {
  const api = await startSampleApi({ rows: 800, failEvery: 25 });
  onTestFinished(api.close);
  const settings = { ...httpList.example, url: `${api.url}/companies`, query: { limit: 10 } };
  const records = await outputOf(
    { listed: { type: 'http.list', with: settings }, shown: output('listed') },
    { blocks },
  );
  expect(records).toEqual(numbers(800).map((id) => sampleCompany(1, id)));
});
