import { expect, it } from 'vitest';
import { freeFlowId, idOfFile } from './flow-id.ts';

it.each([
  ['Companies to CSV', 'companies-to-csv'],
  ['  Café → S3!  ', 'cafe-s3'],
  ['顧客', 'flow'],
  ['AUX', 'aux-flow'],
  ['orders.json', 'orders-json'],
  ['x'.repeat(300), 'x'.repeat(80)],
])('makes an id of %s', (name, id) => {
  expect(freeFlowId(name, [])).toBe(id);
});

it('numbers an id that is taken in any case', () => {
  expect(freeFlowId('Orders', ['ORDERS', 'orders-2'])).toBe('orders-3');
});

it('keeps the name of a file where that is an id', () => {
  expect(idOfFile('Clean_v1.2.flow.json')).toBe('Clean_v1.2');
  expect(idOfFile('orders.json')).toBe('orders');
  expect(idOfFile('my orders (1).flow.json')).toBe('my-orders-1');
});
