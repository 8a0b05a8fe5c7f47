import { expect, test } from 'vitest';
import { testServer } from '../test-server.ts';

test('lists the examples, and offers an id that no flow has had', async () => {
  const { call } = await testServer();
  const { examples } = (await call('GET', '/api/examples')).body;
  expect(examples.find(({ id }) => id === 'incremental-dump')).toMatchObject({
    triggers: ['schedule'],
    blocks: ['http.list', 'file.write'],
    needsSampleApi: true,
  });
  expect(examples.find(({ id }) => id === 'price-order').needsSampleApi).toBe(false);

  await call('POST', '/api/flows', { id: 'Full-Dump' });
  await call('POST', '/api/flows', { id: 'full-dump-2' });
  await call('DELETE', '/api/flows/full-dump-2');
  expect((await call('GET', '/api/examples/full-dump')).body.freeId).toBe('full-dump-3');
  expect((await call('GET', '/api/examples/..%2Fexamples%2Ffull-dump')).status).toBe(404);
});

test('price-order answers with its lines and their total', async () => {
  const { call } = await testServer();
  const { text, freeId: id } = (await call('GET', '/api/examples/price-order')).body;
  await call('POST', '/api/import', { flows: [{ id, text }], publish: true });
  const { secret } = (await call('POST', `/api/flows/${id}/webhooks/order/secret/reveal`)).body;
  const price = async (items: object[]) =>
    (await call('POST', `/hooks/${id}`, { id: 7, items }, { authorization: `Bearer ${secret}` }))
      .body;

  const item = { sku: 'A', quantity: 2, unitCents: 250 };
  const line = { sku: 'A', cents: 500 };
  expect(await price([item])).toEqual({ id: 7, lines: [line], cents: 500 });
  expect(await price([item, item])).toEqual({ id: 7, lines: [line, line], cents: 1000 });
  expect(await price([])).toEqual({ id: 7, lines: [], cents: 0 });
});
