import { flowFromDocument } from '@millrace/engine';
import { expect, test } from 'vitest';
import { builtInBlocks } from './blocks.ts';
import { blocksFor } from './blocks-for.ts';

const flowOf = (type: string, settings = {}) => ({ blocks: { only: { type, with: settings } } });

async function typesFor(document: unknown, others = {}): Promise<string[]> {
  const blocks = await blocksFor(flowFromDocument('main', document, { others }));
  return blocks.map(({ type }) => type);
}

test('a flow gets each of its types, and no connector that it does not use', async () => {
  for (const { type } of builtInBlocks) expect(await typesFor(flowOf(type))).toContain(type);
  expect(await typesFor(flowOf('map'))).not.toContain('http.list');
  expect(await typesFor(flowOf('http.list'))).not.toContain('sql.write');
  expect(await typesFor(flowOf('sql.write'))).not.toContain('hubspot.list');
});

test('sub-flows and defaults count, also where flows call one another', async () => {
  const calling = (flow: string) => flowOf('flow.call', { flow });
  const inner = { ...calling('main'), defaults: { sort: {} } };
  const main = calling('inner');
  expect(await typesFor(main, { main, inner })).toContain('sort');
});

test.each([flowOf('srot'), flowOf('flow.call', { flow: 'missing' }), flowOf('pointer.list')])(
  'where the needs of %j are not known, it gets every block',
  async (document) => {
    expect(await typesFor(document)).toHaveLength(builtInBlocks.length);
  },
);
