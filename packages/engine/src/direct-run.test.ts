import { logicBlocks } from '@millrace/blocks-logic';
import { transformBlocks } from '@millrace/blocks-transform';
import { checkFlow } from '@millrace/flow';
import { openTestStore } from '@millrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canRunDirectly, DirectFlow } from './direct-run.ts';
import { flowFromDocument } from './flow-source.ts';
import { readReport } from './history.ts';
import type { BlockReport } from './report.ts';
import { executeChecked } from './run.ts';

const blocks = [...logicBlocks, ...transformBlocks];
const checked = (written: object) =>
  checkFlow(flowFromDocument('test', { version: 1, blocks: written }), blocks);
const refuse = () => Promise.reject(new Error('A pure flow has no connections.'));
const connections = { storage: refuse, http: refuse, redact: (text: string) => text };

const KINDS = [
  { type: 'map', with: { fields: { n: 'n + 1', first: '$from.root.n' } }, ports: ['out'] },
  {
    type: 'map',
    with: { fields: { n: '$sum($sort([n, 3], function($a, $b) { $a > $b }))' } },
    ports: ['out'],
  },
  { type: 'condition', with: { test: 'n % 2 = 0' }, ports: ['yes', 'no'] },
  { type: 'respond', with: { status: '200 + n % 2' }, ports: [] },
];

/** Each block takes one or two of the ports before it. */
function graphOf(choices: { kind: (typeof KINDS)[number]; wires: number[] }[]) {
  const written: Record<string, object> = { root: { type: 'map', with: { value: '$' } } };
  const ports = ['root'];
  for (const [at, { kind, wires }] of choices.entries()) {
    const from = [...new Set(wires.map((wire) => ports[wire % ports.length]))];
    written[`b${at}`] = { type: kind.type, with: kind.with, from };
    ports.push(...kind.ports.map((port) => `b${at}.${port}`));
  }
  return { ...written, last: { type: 'respond', from: ports.at(-1) } };
}

function figuresOf(reports: Record<string, BlockReport>) {
  const reached = Object.entries(reports).filter(([, block]) => block.in > 0);
  return Object.fromEntries(
    reached.map(([id, block]) => [id, [block.in, block.out, block.ports, block.samples.in]]),
  );
}

test('a direct run gives the reply and the report of a whole run', async () => {
  const options = { blocks, connections, store: await openTestStore() };
  const wires = fc.array(fc.nat(20), { minLength: 1, maxLength: 2 });
  const graphs = fc.array(fc.record({ kind: fc.constantFrom(...KINDS), wires }), { maxLength: 7 });

  const property = fc.asyncProperty(graphs, async (choices) => {
    const flow = checked(graphOf(choices));
    const direct = await DirectFlow.start(flow, options);
    for (const record of [{ n: 0 }, { n: 1 }]) {
      const whole = await executeChecked(flow, { ...options, record });
      const { reply, report } = await direct.run(record, {}, {});
      expect(reply).toEqual(whole.stages[0]?.reply);
      const read = readReport(report, record);
      expect(figuresOf(read.blocks)).toEqual(figuresOf(whole.blocks));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test.each([
  { type: 'log' },
  { type: 'limit', with: { count: 1 } },
  { type: 'variable', with: { name: 'n', value: '1' } },
  { type: 'wait', with: { seconds: 1 } },
])('a flow with $type needs a whole run', (block) => {
  expect(canRunDirectly(checked({ block, reply: { type: 'respond', from: 'block' } }))).toBe(false);
});
