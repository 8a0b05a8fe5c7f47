import { ExactNumber, type Value } from '@millrace/kit';
import { given, problemsOf, runBlocks } from '@millrace/testing';
import { expect, test } from 'vitest';

async function run(settings: object, records: Value[] = [{ id: 1 }, { id: 2 }]) {
  const reply = { type: 'respond', from: 'given', with: settings };
  const { stages, error } = await runBlocks({ given: given(records), reply });
  return error?.cause ?? stages[0]?.reply;
}

test('it answers with its first record, every digit kept', async () => {
  expect(await run({}, [{ id: new ExactNumber('8202522731445525542') }, { id: 2 }])).toEqual({
    status: 200,
    body: '{"id":8202522731445525542}',
  });
  expect(await run({}, [])).toBeUndefined();
});

test('it answers with all records, or an empty list', async () => {
  const all = { records: 'all', body: '{{ id }}', status: 201 };
  expect(await run(all)).toEqual({ status: 201, body: '[1,2]' });
  expect(await run(all, [])).toEqual({ status: 200, body: '[]' });
});

test('text is JSON unless the media type says otherwise', async () => {
  expect(await run({ body: 'No. {{ id }}' })).toMatchObject({ body: '"No. 1"' });
  expect(await run({ body: 'No. {{ id }}', headers: { 'Content-Type': 'text/plain' } })).toEqual({
    status: 200,
    headers: { 'content-type': 'text/plain' },
    body: 'No. 1',
  });
});

test('a wrong status or header fails the record', async () => {
  expect(await run({ status: 'id' })).toBe('The status must be from 200 to 599, but is 1.');
  expect(
    await run({ headers: { Location: '{{ to }}' } }, [{ to: '/\r\nSet-Cookie: a=b' }]),
  ).toMatch(/The header "Location" cannot hold/);
  expect(
    problemsOf({ reply: { type: 'respond', with: { headers: { 'Set-Cookie': 'a=b' } } } }),
  ).toEqual([expect.stringContaining('A flow cannot set this header.')]);
});

test.each([1, 1000])(
  'of two blocks, the one that the first record reaches answers (batches of %i)',
  async (batchSize) => {
    const blocks = {
      given: given([{ id: 1 }, { id: 2 }]),
      isEven: { type: 'condition', from: 'given', with: { test: 'id = 2' } },
      even: { type: 'respond', from: 'isEven.yes' },
      odd: { type: 'respond', from: 'isEven.no', with: { status: 404 } },
    };
    const { stages } = await runBlocks(blocks, { batchSize });
    expect(stages[0]?.reply).toEqual({ status: 404, body: '{"id":1}' });
  },
);
