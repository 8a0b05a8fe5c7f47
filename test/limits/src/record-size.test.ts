import type { RequestListener } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { listenOnLoopback } from '@millrace/testing/storage';
import { describe, expect, onTestFinished, test } from 'vitest';
import { refusalNaming, runCapped, successSaying } from './capped.ts';
import { endless, filler, gzipBomb, MEGABYTE } from './large-inputs.ts';

const REFUSAL = refusalNaming('limits.recordMegabytes');
const RAISED = { recordMegabytes: 66 };

const wholeOf = (megabytes: number) => successSaying(`Length ${megabytes * MEGABYTE}`);

function measuring(source: object, limits = {}) {
  const message = 'Length {{ $length(text) }}';
  return { limits, blocks: { source, told: { type: 'log', from: 'source', with: { message } } } };
}

function read(path: string, content: string | Buffer, limits = {}) {
  return runCapped(measuring({ type: 'file.read', with: { path } }, limits), { [path]: content });
}

test('a record of a file may be 63 MB, but not 65', async () => {
  expect(await read('a.csv', `text\n${filler(63)}\n`)).toEqual(wholeOf(63));
  expect(await read('a.csv', `text\n${filler(65)}\n`)).toEqual(REFUSAL);
});

describe.each([
  { format: 'csv', opening: 'id,text\n1,"', closing: '"\n' },
  { format: 'jsonl', opening: '{"text":"', closing: '"}\n' },
  { format: 'json', opening: '[{"text":"', closing: '"}]' },
  { format: 'xml', opening: '<all><one><text>', closing: '</text></one></all>' },
])('a record of $format', ({ format, opening, closing }) => {
  test('may be 65 MB once the limit is raised', async () => {
    const content = opening + filler(65) + closing;
    expect(await read(`a.${format}`, content, RAISED)).toEqual(wholeOf(65));
  });

  test('that unpacks to 8 GB is refused', async () => {
    expect(await read(`a.${format}.gz`, gzipBomb(opening))).toEqual(REFUSAL);
  });
});

describe('an API page', () => {
  const OPENING = '[{"text":"';

  async function list(answer: RequestListener, limits = {}) {
    const api = await listenOnLoopback((request, response) => {
      answer(request, response.setHeader('content-type', 'application/json'));
    });
    onTestFinished(api.stop);
    return runCapped(measuring({ type: 'http.list', with: { url: api.origin } }, limits));
  }
  const listOf = (megabytes: number, limits = {}) =>
    list((_, response) => response.end(`${OPENING}${filler(megabytes)}"}]`), limits);

  test('may be 63 MB', async () => {
    expect(await listOf(63)).toEqual(wholeOf(63));
  });

  test('may be 65 MB only once the limit is raised', async () => {
    expect(await listOf(65)).toEqual(REFUSAL);
    expect(await listOf(65, RAISED)).toEqual(wholeOf(65));
  });

  test('that unpacks to 8 GB is refused', async () => {
    const bomb = gzipBomb(OPENING);
    expect(
      await list((_, response) => response.setHeader('content-encoding', 'gzip').end(bomb)),
    ).toEqual(REFUSAL);
  });

  test('that never ends is refused', async () => {
    expect(
      await list((_, response) => pipeline(Readable.from(endless(OPENING)), response, () => {})),
    ).toEqual(REFUSAL);
  });
});
