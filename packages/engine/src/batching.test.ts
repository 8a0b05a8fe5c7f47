import { setImmediate } from 'node:timers/promises';
import { DataError, defineBlock, send, z } from '@millrace/kit';
import { openTestStore, runBlocks } from '@millrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';

/*
 * Random graphs run twice: on the engine, and on the plain recursive model below, which sends one
 * record at a time, depth first. Records are numbers.
 */

const KINDS = [
  ...['source', 'condition', 'condition', 'map', 'slow', 'flaky', 'effect', 'count', 'readCount'],
  ...['readFrom', 'limit', 'stop', 'batch', 'loop', 'loop', 'repeat', 'exit'],
  ...['sink', 'sink', 'sink'],
];

const plans = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    size: fc.integer({ min: 1, max: 6 }),
    feeds: fc.array(fc.nat(1000), { minLength: 1, maxLength: 3 }),
  }),
  { minLength: 3, maxLength: 12 },
);

const sum = (value) =>
  typeof value === 'object'
    ? Object.values(value).reduce((total, item) => total + sum(item), 0)
    : Number(typeof value === 'number' && value);
const childrenOf = (record) =>
  typeof record === 'number'
    ? [record + 1, record * 2, record + 5].slice(record % 4)
    : [...Array(40).keys()];

/** Wires each planned block to earlier ports. A `sum` block follows whatever is not a number. */
function graphOf(plan) {
  const nodes = [{ id: 'root', kind: 'source', size: 4, from: [], loops: [] }];
  const ports = [{ address: 'root.out', loops: [] }];
  const open = (id, port, loops) => ports.push({ address: `${id}.${port}`, loops });
  const openSummed = (id, port, loops) => {
    nodes.push({ id: `${id}_${port}`, kind: 'sum', from: [`${id}.${port}`], loops });
    open(`${id}_${port}`, 'out', loops);
  };

  plan.forEach(({ kind, size, feeds }, at) => {
    // Mostly one feed, and a recent one, so that graphs are deep as well as wide.
    const picks = feeds.slice(0, feeds[0] % 3 === 0 ? 3 : 1);
    const fed = [
      ...new Set(picks.map((pick) => ports.at(-1 - (pick % Math.min(4, ports.length))))),
    ];
    const loops = fed[0].loops.filter((loop) => fed.every((port) => port.loops.includes(loop)));
    if (kind === 'exit' && loops.length === 0) return;
    const node = { id: `b${at}`, kind, size, from: fed.map((port) => port.address), loops };
    nodes.push(node);

    if (kind === 'condition') for (const port of ['yes', 'no']) open(node.id, port, loops);
    else if (kind === 'batch') openSummed(node.id, 'out', loops);
    else if (kind === 'loop' || kind === 'repeat') {
      openSummed(node.id, 'out', loops);
      open(node.id, 'each', [...loops, node]);
    } else if (!['sink', 'stop', 'exit'].includes(kind)) open(node.id, 'out', loops);
    if (kind === 'flaky' && size % 2 === 0) openSummed(node.id, 'error', loops);
    if (kind === 'map' && loops.length > 0) loops.at(-1).collect = node.id;
  });

  nodes.push({
    id: 'last',
    kind: 'sink',
    from: ports.slice(-2).map((port) => port.address),
    loops: [],
  });
  const hasKind = (kind) => nodes.some((node) => node.kind === kind);
  for (const node of nodes) {
    const isUnreadable =
      (node.kind === 'readFrom' && hasKind('batch')) ||
      (node.kind === 'readCount' && !hasKind('count'));
    if (isUnreadable) node.kind = 'slow';
  }
  return nodes;
}

function blockOf({ kind, size, collect }) {
  const map = (value) => ({ type: 'map', with: { value } });
  return {
    source: { type: 'test.source', with: { size } },
    condition: { type: 'condition', with: { test: `$ % ${size + 1} = 0` } },
    map: map(`($ * ${size} + $index) % 101`),
    readCount: map('$ + $vars.count'),
    readFrom: map('$ + $from.root'),
    slow: { type: 'test.slow', with: { size } },
    flaky: { type: 'test.flaky', with: { size }, onError: size % 2 === 0 ? 'route' : 'warn' },
    effect: { type: 'test.effect', with: { size } },
    count: { type: 'variable', with: { name: 'count', type: 'number', action: 'add', value: '1' } },
    limit: { type: 'limit', with: { count: size * 2 } },
    stop: { type: 'stop' },
    batch: { type: 'batch', with: { size } },
    loop: { type: 'loop', with: { count: `$ % ${size + 1}`, ...(collect && { collect }) } },
    repeat: {
      type: 'repeat',
      with: { until: `$index >= ${size % 3}`, ...(collect && { collect }) },
    },
    exit: { type: 'loop.exit' },
    sum: { type: 'test.sum', with: { size: 1 } },
    sink: { type: 'test.sink', with: { size: 1 } },
  }[kind];
}

async function runOnEngine(nodes, batchSize, store) {
  const seen = {};
  const see = (id, record) => {
    seen[id] = [...(seen[id] ?? []), record];
  };
  const testBlock = (name, kind, start, traits = () => ({})) =>
    defineBlock({
      ...{ type: `test.${name}`, kind, title: name, description: name, start, traits },
      settings: z.object({ size: z.number() }),
    });
  const concurrent = ({ size }) => ({ concurrency: size });
  const blocks = [
    testBlock(
      'source',
      'source',
      ({ size }) => ({
        async *read(record) {
          const records = childrenOf(record);
          for (let at = 0; at < records.length; at += size * size) {
            yield { records: records.slice(at, at + size * size), placeOf: () => 'a page' };
          }
        },
      }),
      concurrent,
    ),
    testBlock(
      'slow',
      'transform',
      () => ({
        async each(record) {
          if (record % 3 === 0) await setImmediate();
          return send(record);
        },
      }),
      concurrent,
    ),
    testBlock(
      'flaky',
      'transform',
      () => ({
        each(record) {
          if (record % 5 === 3) throw new DataError('flaked');
          return send(record);
        },
      }),
      concurrent,
    ),
    testBlock(
      'effect',
      'transform',
      (_, { id }) => ({
        each: (record) => see(id, record) ?? send(record),
      }),
      () => ({ effect: 'changes' }),
    ),
    testBlock('sum', 'transform', () => ({ each: (record) => send(sum(record)) })),
    testBlock('sink', 'sink', (_, { id }) => ({ write: (record) => see(id, record) })),
  ];
  const flow = nodes.map((node) => [node.id, { ...blockOf(node), from: node.from }]);
  const onReject = ({ block, record }) => see(`${block} rejects`, record);
  const result = await runBlocks(Object.fromEntries(flow), { blocks, batchSize, onReject, store });
  expect(result.error).toBeUndefined();
  return seen;
}

function runOnModel(nodes) {
  const seen = {};
  const see = (id, record) => {
    seen[id] = [...(seen[id] ?? []), record];
  };
  const state = new Map(nodes.map((node) => [node, { passed: 0, held: [] }]));
  let count = 0;

  const targets = (node, port) =>
    nodes.filter(({ from }) =>
      from.some((a) => (port ? a === `${node.id}.${port}` : a.startsWith(`${node.id}.`))),
    );
  const isCollected = (node) => node.loops.some((loop) => loop.collect === node.id);
  const isClosed = (node) =>
    (node.kind === 'limit' && state.get(node).passed >= node.size * 2) ||
    (!isCollected(node) && targets(node).length > 0 && targets(node).every(isClosed));
  const catching = (signal, work) => {
    try {
      work();
    } catch (thrown) {
      if (thrown !== signal) throw thrown;
      return true;
    }
    return false;
  };
  const emit = (node, port, record, trail) => {
    if (isCollected(node)) trail.collected[node.loops.at(-1).id].push(record);
    for (const target of targets(node, port)) if (!isClosed(target)) receive(target, record, trail);
  };
  const drain = (node) => {
    const { held, trail } = state.get(node);
    if (held.length > 0) emit(node, 'out', held.splice(0), trail);
  };

  /** Gives what the body collected, and whether a block left it. */
  function visit(node, entries, trail) {
    const results = [];
    const collected = { ...trail.collected, [node.id]: results };
    let hasExited = catching(node, () => {
      for (const [record, index] of entries)
        emit(node, 'each', record, { ...trail, index, collected });
    });
    for (const member of nodes) {
      if (member.loops.at(-1) === node && catching(node, () => drain(member))) hasExited = true;
    }
    return { results, hasExited };
  }

  function receive(node, record, trail) {
    const own = state.get(node);
    const pass = (value = record) => emit(node, 'out', value, trail);
    const behaviours = {
      source: () =>
        childrenOf(record).forEach((child, index) => {
          emit(node, 'out', child, {
            ...trail,
            index,
            root: node.id === 'root' ? child : trail.root,
          });
        }),
      condition: () => emit(node, record % (node.size + 1) === 0 ? 'yes' : 'no', record, trail),
      map: () => pass((record * node.size + trail.index) % 101),
      readCount: () => pass(record + count),
      readFrom: () => pass(record + trail.root),
      slow: pass,
      sum: () => pass(sum(record)),
      flaky() {
        if (record % 5 !== 3) pass();
        else if (node.size % 2 === 0) emit(node, 'error', record, trail);
        else see(`${node.id} rejects`, record);
      },
      effect: () => see(node.id, record) ?? pass(),
      count: () => ++count && pass(),
      limit: () => ++own.passed && pass(),
      batch() {
        own.trail = trail;
        if (own.held.push(record) === node.size) drain(node);
      },
      loop() {
        const entries = Array.from({ length: record % (node.size + 1) }, (_, at) => [at, at]);
        pass([record, visit(node, entries, trail).results]);
      },
      repeat() {
        for (let index = 0, fed = [record]; ; index++) {
          const { results, hasExited } = visit(
            node,
            fed.map((each) => [each, index]),
            trail,
          );
          if (hasExited || index >= node.size % 3) return pass([record, results]);
          if (results.length > 0) fed = results;
        }
      },
      exit() {
        throw node.loops.at(-1);
      },
      stop() {
        throw nodes;
      },
      sink: () => see(node.id, record),
    };
    behaviours[node.kind]();
  }

  const atEnd = (node, work) => {
    const nested = node.loops.reduce((inner, loop) => () => catching(loop, inner), work);
    catching(nodes, nested);
  };
  atEnd(nodes[0], () => receive(nodes[0], {}, { index: 0, collected: {} }));
  for (const node of nodes) atEnd(node, () => drain(node));
  return seen;
}

test('any batch size and concurrency gives what one record at a time would', async () => {
  const store = await openTestStore();
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(plans, async (plan) => {
      const nodes = graphOf(plan);
      const expected = runOnModel(nodes);
      compared += Object.values(expected).flat().length;
      for (const batchSize of [1, 7, 1000]) {
        expect(await runOnEngine(nodes, batchSize, store)).toEqual(expected);
      }
    }),
    { seed: Number(process.env.SEED ?? 20270104), numRuns: Number(process.env.RUNS ?? 600) },
  );
  expect(compared).toBeGreaterThan(10_000);
}, 600_000);
