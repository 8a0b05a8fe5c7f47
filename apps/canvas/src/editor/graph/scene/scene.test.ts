import type { Fields, Value } from '@millrace/values';
import { expect, test } from 'vitest';
import { type Path, withValue } from '../../document/paths.ts';
import { withBlocksRenamed } from '../../document/rename.ts';
import { arranged } from '../operations/arrange.ts';
import { wireFrom } from '../operations/wiring.ts';
import { edgesOf, nodesOf } from './elements.ts';
import { framesOf } from './frames.ts';
import { hasSameScene, type Scene, sceneOf } from './scene.ts';
import { viewportShowing } from './viewports.ts';
import { wireDroppedAt } from './wire-drop.ts';

const outlines = new Map();
const draw = (document: Fields, earlier?: Scene) =>
  sceneOf({ document, outlines }, new Map(), earlier);

const FLOW: Fields = {
  triggers: { daily: { type: 'schedule' } },
  blocks: { a: {}, b: { from: 'a' }, t: {}, c: { from: { in: 'b.yes', table: 't' } } },
};

test('only an edit that changes the geometry calls for a new scene', () => {
  const isSameWith = (path: Path, value: Value) =>
    hasSameScene(
      { document: FLOW, outlines },
      { document: withValue(FLOW, path, value), outlines },
    );
  expect(isSameWith(['blocks', 'b', 'with', 'test'], 'x')).toBe(true);
  expect(isSameWith(['triggers', 'daily', 'cron'], '0')).toBe(true);
  expect(isSameWith(['blocks', 'b', 'onError'], 'route')).toBe(false);
  expect(isSameWith(['layout', 'b'], [1, 2])).toBe(false);
});

test('a block with no place stays put when it is renamed', () => {
  const before = draw(FLOW);
  const renamed = withBlocksRenamed(FLOW, new Map([['a', 'first']]), new Map());
  expect(draw(renamed, before).boxes.get('first')).toEqual(before.boxes.get('a'));
});

test('blocks with no place stay put when a wire goes, and untouched nodes stay the same objects', () => {
  const before = draw(FLOW);
  const after = draw(withValue(FLOW, ['blocks', 'b', 'from'], undefined), before);
  expect(after.boxes).toEqual(before.boxes);
  const nodes = nodesOf(before, new Set(), []);
  const changed = nodesOf(after, new Set(), nodes).filter((node) => !nodes.includes(node));
  expect(changed.map((node) => node.id)).toEqual(['a']);
});

test('a draft that is wrong in many ways is still drawn, and can be laid out', () => {
  const document = {
    blocks: { a: { from: 'b' }, b: { from: ['a', 'gone', 3, 'b'] }, c: null },
    notes: { n: { width: 'wide' } },
    triggers: 5,
    layout: { a: 'here' },
  };
  const scene = draw(document);
  expect([...scene.boxes.keys()].sort()).toEqual(['a', 'b', 'c', 'note:n']);
  expect(edgesOf(scene, [])).toHaveLength(3);
  expect(Object.keys(arranged(document, scene.boxes, scene.shapes).layout)).toHaveLength(4);
});

test('the row on which a wire is dropped picks its input or port', () => {
  const scene = draw(FLOW);
  const on = (id: string, down: number) => {
    const { x, y } = scene.boxes.get(id);
    return { x: x + 50, y: y + down };
  };
  const end = { from: 'a', port: 'out' };
  expect(wireDroppedAt(scene, end, on('c', 20))).toEqual(wireFrom('a', 'out', 'c'));
  expect(wireDroppedAt(scene, end, on('c', 65))).toEqual(wireFrom('a', 'out', 'c', 'table'));
  expect(wireDroppedAt(scene, { to: 't', input: 'in' }, on('b', 90))).toEqual(
    wireFrom('b', 'yes', 't'),
  );
  expect(wireDroppedAt(scene, end, on('c', 900))).toBeUndefined();
});

test("a loop's frame takes in that of a loop within it", () => {
  const { boxes } = draw({
    blocks: { outer: {}, inner: { from: 'outer.each' }, deep: { from: 'inner.each' } },
  });
  const loops = new Map([
    ['outer', { loops: [] }],
    ['inner', { loops: ['outer'] }],
    ['deep', { loops: ['outer', 'inner'] }],
  ]);
  const { outer, inner } = Object.fromEntries(framesOf(loops, (id) => boxes.get(id)));
  expect(outer.x).toBeLessThan(boxes.get('inner').x);
  expect(inner.x).toBeGreaterThan(boxes.get('inner').x);
  expect(outer.y).toBeLessThan(inner.y);
  expect(outer.x + outer.width).toBeGreaterThan(inner.x + inner.width);
});

test('the view pans only along an axis on which the node is hidden', () => {
  const box = { x: 900, y: 200, width: 200, height: 50 };
  const flow = { x: 0, y: 0, width: 5000, height: 5000 };
  const view = { x: 0, y: 0, zoom: 1 };
  expect(viewportShowing(box, flow, view, { width: 1400, height: 800 })).toBeUndefined();
  expect(viewportShowing(box, flow, view, { width: 1000, height: 800 })).toEqual({
    ...view,
    x: -156,
  });
});

test('the longest chain that a flow may have can be laid out', () => {
  const chain = Array.from({ length: 2000 }, (_, at) => [`b${at}`, { from: `b${at - 1}` }]);
  const document = { blocks: Object.fromEntries(chain) };
  const { boxes, shapes } = draw(document);
  expect(arranged(document, boxes, shapes).layout.b1999).toEqual([1999 * 280, 0]);
});
