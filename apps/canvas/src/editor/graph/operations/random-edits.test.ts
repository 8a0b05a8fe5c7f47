import { inDependencyOrder } from '@millrace/flow';
import { type Fields, keysOf } from '@millrace/values';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsAt, withValue } from '../../document/paths.ts';
import { wiresOf } from '../../document/wires.ts';
import { withNewBlock } from '../add-blocks.ts';
import { withBlockInWire } from './add.ts';
import { arranged } from './arrange.ts';
import { copyOf } from './copy.ts';
import { withPasted } from './paste.ts';
import { type Boxes, boxesOf } from './places.ts';
import { wireJudge } from './refusals.ts';
import { withoutNodes } from './remove.ts';
import { shapesOf } from './shapes.ts';
import { isOrder, wireFrom, wireId, withoutWires, withWire } from './wiring.ts';

const KINDS = ['add', 'wire', 'wire', 'wire', 'wire', 'unwire', 'insert', 'remove', 'paste'];
const edits = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    one: fc.nat(),
    other: fc.nat(),
    port: fc.constantFrom('out', 'out', 'no', undefined),
    input: fc.constantFrom('in', 'in', 'in', 'table'),
  }),
  { minLength: 20, maxLength: 60 },
);
type Edit = typeof edits extends fc.Arbitrary<(infer Each)[]> ? Each : never;

const START: Fields = { blocks: { a: {}, b: {}, c: {}, d: {}, constructor: {} } };

const idsOf = (flow: Fields) => keysOf(fieldsAt(flow, ['blocks']));

function edited(flow: Fields, { kind, one, other, port, input }: Edit): Fields {
  const ids = idsOf(flow);
  if (kind === 'add' || ids.length === 0) return withNewBlock(flow, 'block', {}).document;
  const [first, second] = [ids[one % ids.length], ids[other % ids.length]];
  const wires = wiresOf(flow);
  const chosen = wires[one % wires.length];
  const boxes = boxesOf(flow);

  if (kind === 'remove') return withoutNodes(flow, new Set([first]));
  if (kind === 'unwire' && chosen) return withoutWires(flow, new Set([wireId(chosen)]));
  if (kind === 'insert' && chosen && !isOrder(chosen)) {
    const { document, id } = withNewBlock(flow, 'inserted', {});
    return withBlockInWire(document, chosen, id, 'out');
  }
  if (kind === 'paste') {
    const copy = copyOf(flow, new Set([first, second]), boxes);
    return withPasted(copy, { document: flow, boxes, catalogue: new Map() }).document;
  }
  const wire = wireFrom(first, port, second, input);
  const wired = withWire(flow, wire);
  const isRefused = !!wireJudge(flow)(wire);
  expect(isRefused).toBe(faultOf(wired) !== undefined);
  return isRefused ? flow : wired;
}

/** Worked out in another way than the judge does: by merging stages, and sorting them. */
function faultOf(flow: Fields): string | undefined {
  const ids = idsOf(flow);
  const wires = wiresOf(flow);
  if (wires.some(({ from }) => !ids.includes(from))) return 'a dangling wire';
  if (new Set(wires.map(wireId)).size < wires.length) return 'a repeated wire';
  if (keysOf(fieldsAt(flow, ['layout'])).some((id) => !ids.includes(id))) return 'a stray place';
  const feeders = (id: string) => wires.filter(({ to }) => to === id).map(({ from }) => from);
  if ('cycle' in inDependencyOrder(ids, feeders)) return 'a cycle of blocks';

  const stages = new Map(ids.map((id) => [id, id]));
  for (const { from, to } of wires.filter(({ input }) => input === 'in')) {
    const [kept, merged] = [stages.get(from), stages.get(to)];
    for (const [id, stage] of stages) if (stage === merged) stages.set(id, kept);
  }
  const needs = (stage: string) =>
    wires
      .filter(({ input, to }) => input !== 'in' && stages.get(to) === stage)
      .map(({ from }) => stages.get(from));
  return 'cycle' in inDependencyOrder([...stages.values()], needs)
    ? 'a cycle of stages'
    : undefined;
}

function overlapsIn(boxes: Boxes): string[] {
  return [...boxes].flatMap(([id, one]) =>
    [...boxes]
      .filter(([otherId]) => otherId < id)
      .filter(([, other]) => one.x < other.x + other.width && other.x < one.x + one.width)
      .filter(([, other]) => one.y < other.y + other.height && other.y < one.y + one.height)
      .map(([otherId]) => `${id} on ${otherId}`),
  );
}

test('no allowed edit makes a cycle or a dangling wire, and no sound wire is refused', () => {
  const property = fc.property(edits, (steps) => {
    let flow = START;
    for (const step of steps) {
      flow = edited(flow, step);
      expect(faultOf(flow)).toBeUndefined();
    }
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test('both layouts run every wire forwards, and put no block on another', () => {
  const property = fc.property(edits, (steps) => {
    const flow = withValue(steps.reduce(edited, START), ['layout'], undefined);
    const quick = boxesOf(flow);
    const tidy = boxesOf(arranged(flow, quick, shapesOf(flow)));
    for (const boxes of [quick, tidy]) {
      expect(overlapsIn(boxes)).toEqual([]);
      expect(wiresOf(flow).filter(({ from, to }) => boxes.get(from).x >= boxes.get(to).x)).toEqual(
        [],
      );
    }
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});
