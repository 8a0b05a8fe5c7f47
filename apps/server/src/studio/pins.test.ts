import { expect, test } from 'vitest';
import { mapping, rows, testStudio } from './test-studio.ts';

const path = '/api/flows/job/pins';

test('a pin keeps every digit and the order of keys, until it or its flow is removed', async () => {
  const { call, pin } = await testStudio();
  const records = '[{"b":12345678901234567890.10,"2":1}]';
  await pin('all', ['replaced']);
  expect((await call('PUT', `${path}/all`, `{"records":${records}}`)).status).toBe(204);
  await pin('trigger:new-order', [{}]);
  expect((await call('GET', path)).text).toBe(
    `{"pins":{"all":${records},"trigger:new-order":[{}]}}`,
  );
  const document = { version: 1, blocks: { all: rows([]), it: mapping('all', '$') } };
  const samples = await call('POST', '/api/flows/job/samples', { document, block: 'it' });
  expect(samples.text).toContain(`"out":{"out":${records}}`);

  await call('DELETE', `${path}/all`);
  expect((await call('GET', path)).body.pins).toEqual({ 'trigger:new-order': [{}] });
  await call('DELETE', '/api/flows/job');
  expect((await pin('all', [])).status).toBe(404);
  await call('POST', '/api/flows', { id: 'job' });
  expect((await call('GET', path)).body.pins).toEqual({});
});

test('pins are bounded, and a refusal keeps the one that was there', async () => {
  const { call, pin } = await testStudio();
  const large = ['x'.repeat(1_000_000)];
  await pin('small', [1]);
  expect((await pin('small', [...large, ...large])).body.error).toContain('1 MB');
  for (let count = 0; count < 8; count++)
    expect((await pin(`large${count}`, large)).status).toBe(204);
  expect(await pin('small', large)).toMatchObject({
    status: 413,
    body: { error: expect.stringContaining('8 MB') },
  });
  expect((await pin('not an id', [])).status).toBe(400);
  expect((await call('GET', path)).body.pins.small).toEqual([1]);
});

test('a pin follows its block through renames, saved or not', async () => {
  const { call, pin, samples, saveDraft } = await testStudio();
  const named = (id: string) => ({ [id]: rows([], { was: 'first' }), it: mapping(id, '$') });
  await pin('first', [1]);
  expect((await samples(named('second'), 'it')).out.out).toEqual([1]);

  await saveDraft({ version: 1, blocks: named('second') });
  expect((await call('GET', path)).body.pins).toEqual({ second: [1] });
  await pin('second', [2]);
  await call('DELETE', `${path}/first`);
  await saveDraft({ version: 1, blocks: named('third') });
  expect((await call('GET', path)).body.pins).toEqual({ third: [2] });
  await call('DELETE', `${path}/third`);
  expect((await call('GET', path)).body.pins).toEqual({});
});
