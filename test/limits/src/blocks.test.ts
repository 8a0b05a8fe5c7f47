import { expect, test } from 'vitest';
import { flowText, refusalNaming, runCapped, successSaying } from './capped.ts';

const REFUSAL = refusalNaming('limits.blocks', 2);

/** Each block but the first and the last works out a new `n`. */
function chainOf(length: number, n = 'n + 1') {
  const blocks: Record<string, object> = { b1: { type: 'records', with: { rows: [{ n: 2 }] } } };
  for (let place = 2; place < length; place++) {
    blocks[`b${place}`] = { type: 'map', from: `b${place - 1}`, with: { fields: { n } } };
  }
  return { ...blocks, shown: { type: 'output', from: `b${length - 1}` } };
}

test('a chain of 2,000 blocks runs', async () => {
  expect(await runCapped({ blocks: chainOf(2000) })).toEqual(successSaying('{"n":2000}'));
});

test('a longer one runs only once the limit is raised', async () => {
  expect(await runCapped({ blocks: chainOf(2001) })).toEqual(REFUSAL);
  expect(await runCapped({ blocks: chainOf(5000), limits: { blocks: 5000 } })).toEqual(
    successSaying('{"n":5000}'),
  );
});

test('so does one that is listed from its end to its start', async () => {
  const blocks = Object.fromEntries(Object.entries(chainOf(10_000)).reverse());
  expect(await runCapped({ blocks, limits: { blocks: 10_000 } })).toEqual(
    successSaying('{"n":10000}'),
  );
});

test('so does one that reads $from throughout, and ends in a limit', async () => {
  const blocks = chainOf(10_000, 'n + $from.b1.n');
  const first = { type: 'limit', from: 'b9999', with: { count: 1 } };
  const all = Object.entries({ ...blocks, first, shown: { type: 'output', from: 'first' } });
  const flow = { blocks: Object.fromEntries(all.reverse()), limits: { blocks: 10_001 } };
  expect(await runCapped(flow)).toEqual(successSaying('{"n":19998}'));
});

test('a flow of 20,000 blocks is refused', async () => {
  expect(await runCapped({ blocks: chainOf(20_000) })).toEqual(REFUSAL);
});

test('sub-flows that multiply to a billion blocks are refused, once', async () => {
  const callingTenTimes = (level: number) => {
    const call = { type: 'flow.call', with: { flow: `level${level}.flow.json` } };
    return { blocks: Object.fromEntries([...'abcdefghij'].map((id) => [id, call])) };
  };
  const files: Record<string, string> = { 'level9.flow.json': flowText({ blocks: chainOf(2) }) };
  for (let level = 1; level < 9; level++) {
    files[`level${level}.flow.json`] = flowText(callingTenTimes(level + 1));
  }
  const refusal = await runCapped(callingTenTimes(1), files);
  expect(refusal).toEqual(REFUSAL);
  expect(refusal.said.match(/limits\.blocks/g)).toHaveLength(1);
});
