import { readdirSync } from 'node:fs';
import { fakeApi } from '@millrace/kit/fake-api';
import { expect, test } from 'vitest';
import { mapping, numbered, recordsIn, rows, testStudio } from '../test-studio.ts';

test('a block gets twenty records, with all that its formulas see, past mistakes elsewhere', async () => {
  const { samples } = await testStudio();
  const blocks = {
    all: rows(numbered(300)),
    odd: { type: 'condition', from: 'all', with: { test: 'id % 2 = 1' } },
    sum: {
      type: 'variable',
      from: 'odd.yes',
      with: { name: 'ids', action: 'append', value: 'id' },
    },
    shape: mapping('sum', '{ "id": id, "seen": $count($vars.ids), "day": $input.day }', {
      when: 'false',
    }),
    broken: mapping('all', '1 +'),
    unknown: { type: 'nothing', from: 'nowhere' },
    one: mapping('two', '1'),
    two: mapping('one', '1'),
    junk: 7,
  };
  const flow = {
    inputs: { day: { required: true }, bad: { type: 'nothing' } },
    triggers: { tick: { type: 'schedule', cron: 'never' } },
    timeout: 'soon',
  };
  const given = await samples(blocks, 'shape', { flow, inputs: { day: 'Monday', stale: 1 } });

  expect(given).toMatchObject({ failures: [], notes: [], isSkipped: false, isPinned: false });
  expect(given.blockedBy).toBeUndefined();
  expect(given.in).toHaveLength(20);
  expect(given.in[1]).toEqual({
    record: { id: 3 },
    variables: {
      from: { all: { id: 3 }, odd: { id: 3 }, sum: { id: 3 } },
      after: {},
      input: { day: 'Monday' },
      vars: { ids: [1, 3] },
      index: 2,
      run: expect.objectContaining({ flow: 'job' }),
    },
  });
  expect(given.out.out).toHaveLength(20);
  expect(given.out.out[1]).toEqual({ id: 3, seen: 2, day: 'Monday' });
  expect(given.names).toEqual({
    from: ['sum', 'odd', 'all'],
    after: [],
    input: ['day', 'bad'],
    vars: ['ids'],
  });

  expect((await samples(blocks, 'shape', { flow })).notes).toEqual([
    'The input "day" has no value.',
  ]);
  expect((await samples(blocks, 'odd', { records: 3 })).out).toEqual({
    yes: [{ id: 1 }, { id: 3 }],
    no: [{ id: 2 }],
  });
  expect((await samples(blocks, 'all', { records: 5 })).out).toEqual({ out: numbered(5) });
  for (const block of ['unknown', 'one', 'junk', 'missing']) {
    expect((await samples(blocks, block)).blockedBy?.message, block).toMatch(/\w/);
  }
});

test("a block's own mistakes and failures leave its incoming records; an earlier block's are named", async () => {
  const { samples } = await testStudio();
  const all = rows([{ n: 1 }, { n: 'two' }, { n: 3 }]);

  const wrong = await samples({ all, it: mapping('all', 'n +') }, 'it');
  expect(wrong).toMatchObject({
    out: { out: [] },
    blockedBy: { block: 'it', message: expect.stringContaining('"value"') },
  });
  expect(wrong.in).toHaveLength(3);

  const failure = { record: { n: 'two' }, cause: expect.stringContaining('number') };
  const failing = { all, it: mapping('all', 'n + 1'), next: mapping('it', '$') };
  expect(await samples(failing, 'it')).toMatchObject({ out: { out: [2, 4] }, failures: [failure] });
  expect(await samples(failing, 'next')).toMatchObject({
    out: { out: [2, 4] },
    failures: [],
    notes: [expect.stringContaining('"it" failed on a record')],
  });

  const routed = {
    all,
    it: mapping('all', 'n + 1', { onError: 'route' }),
    log: mapping('it.error', 'record'),
  };
  expect(await samples(routed, 'it')).toMatchObject({
    out: { error: [{ record: { n: 'two' } }] },
    failures: [failure],
  });
  expect((await samples(routed, 'log')).out).toEqual({ out: [{ n: 'two' }] });

  const blocked = (first: object) => samples({ all, first, it: mapping('first', 'n +') }, 'it');
  expect(await blocked(mapping('all', '('))).toMatchObject({
    in: [],
    blockedBy: { block: 'first' },
  });
  expect(await blocked(mapping('all', '$error("No.")'))).toMatchObject({
    blockedBy: { block: 'first' },
  });
  const file = { type: 'file.read', with: { path: 'absent.csv' } };
  expect((await blocked(file)).blockedBy).toEqual({
    block: 'first',
    message: expect.stringContaining('absent.csv'),
  });
  expect((await samples({ file }, 'file')).failures).toEqual([
    { cause: expect.stringContaining('absent.csv') },
  ]);
});

test('nothing is written or changed, and earlier stages give their summaries and variables', async () => {
  const server = await testStudio();
  const api = await fakeApi([{}]);
  const blocks = {
    last: rows(['{{ $after.save.records }}', '{{ $vars.total }}'], { after: 'between' }),
    between: { type: 'http.request', after: 'save', with: { url: api.url } },
    all: { type: 'records', with: { rows: numbered(3), incremental: { field: 'id' } } },
    add: { type: 'variable', from: 'all', with: { name: 'total', action: 'add', value: 'id' } },
    post: { type: 'http.request', from: 'all', with: { method: 'POST', url: api.url } },
    save: { type: 'file.write', from: 'post', with: { path: 'out.csv', mode: 'append' } },
  };

  const last = await server.samples(blocks, 'last');
  expect(last.out).toEqual({ out: [3, 6] });
  expect(last.names.after).toEqual(['between', 'all', 'add', 'post', 'save']);
  expect(last.notes).toEqual([
    expect.stringContaining('"post" changes'),
    expect.stringContaining('"save" wrote nothing'),
  ]);
  for (const block of ['post', 'save']) {
    const skipped = await server.samples(blocks, block);
    expect(skipped.isSkipped).toBe(true);
    expect(recordsIn(skipped)).toEqual(numbered(3));
  }
  expect(api.requests).toEqual([]);
  expect(readdirSync(server.settings.files)).toEqual([]);
  expect((await server.call('GET', '/api/runs')).body.total).toBe(0);
  expect((await server.call('GET', '/api/flows/job/pointers')).body.pointers).toEqual([]);

  await server.call('POST', '/api/flows/job/pointers/set', { block: 'all', value: 3 });
  expect((await server.samples(blocks, 'all')).out.out).toEqual(numbered(3));
});

test('tables, loops and sub-flows are run as far as the block needs them', async () => {
  const { samples, publish } = await testStudio();
  await publish('double', {
    blocks: { it: mapping(undefined, '$ * 2'), out: { type: 'output', from: 'it' } },
  });
  const blocks = {
    orders: rows([{ product: 900, lines: [1, 2, 'x'] }]),
    named: {
      type: 'lookup',
      from: { in: 'orders', table: 'products' },
      with: { key: 'product', tableKey: 'id', as: 'found' },
    },
    products: rows(numbered(1000)),
    lines: { type: 'loop', from: 'named', with: { items: 'lines', collect: 'twice' } },
    line: mapping('lines.each', '$'),
    twice: { type: 'flow.call', from: 'line', with: { flow: 'double' } },
    total: mapping('lines', '$sum(results)'),
    poll: { type: 'repeat', from: 'orders', with: { until: 'done', delay: 600, collect: 'state' } },
    ask: mapping('poll.each', '{ "done": false }'),
    state: mapping('ask', '$'),
    rare: { type: 'condition', from: 'many', with: { test: 'id = 999' } },
    many: rows(numbered(1000)),
    found: mapping('rare.yes', '$'),
  };

  expect((await samples(blocks, 'named')).out.out).toMatchObject([{ found: { id: 900 } }]);
  expect((await samples(blocks, 'line')).in[2]).toMatchObject({
    record: 'x',
    variables: { index: 2, from: { orders: { product: 900 } } },
  });
  expect(await samples(blocks, 'twice')).toMatchObject({
    out: { out: [2, 4] },
    failures: [{ record: 'x', cause: expect.stringContaining('In "twice/it"') }],
  });
  expect((await samples(blocks, 'lines')).out).toMatchObject({
    out: [{ results: [2, 4] }],
    each: [1, 2, 'x'],
  });
  expect((await samples(blocks, 'total')).out).toEqual({ out: [6] });
  expect((await samples(blocks, 'ask')).out).toEqual({ out: [{ done: false }] });
  expect(await samples(blocks, 'found')).toMatchObject({
    in: [],
    notes: ['Only the first 200 records of "many" were read.'],
  });

  const brokenTable = await samples({ ...blocks, products: { type: 'records' } }, 'named');
  expect(brokenTable).toMatchObject({
    in: [{ record: { product: 900 } }],
    blockedBy: { block: 'products' },
  });
});

test('a pin stands for a block and all that feeds it, or for the starting record', async () => {
  const { samples, pin } = await testStudio();
  const api = await fakeApi([[]]);
  const blocks = {
    list: { type: 'http.list', with: { url: api.url } },
    wrong: { type: 'condition', from: 'list', with: { test: '(' } },
    it: mapping('wrong.yes', '{ "id": $from.wrong.id, "cut": $from.list }'),
    orders: rows([{ lines: [1, 2, 3] }]),
    lines: { type: 'loop', from: 'orders', with: { items: 'lines', collect: 'post' } },
    post: { type: 'http.request', from: 'lines.each', with: { method: 'POST', url: api.url } },
    call: mapping(undefined, '[body.name, $input.who, method]'),
  };
  await pin('wrong', numbered(2));
  await pin('post', ['a', 'b']);
  expect(await samples(blocks, 'it')).toMatchObject({ out: { out: numbered(2) }, isPinned: false });
  expect((await samples(blocks, 'lines')).out.out).toMatchObject([{ results: ['a', 'b', 'a'] }]);
  expect(await samples(blocks, 'post')).toMatchObject({ isPinned: true, out: { out: ['a', 'b'] } });
  expect(api.requests).toEqual([]);

  const flow = {
    inputs: { who: {} },
    triggers: { hook: { type: 'webhook', inputs: { who: 'body.name' } } },
  };
  const empty = await samples(blocks, 'call', { flow });
  expect(empty.out).toEqual({ out: [['POST']] });
  expect(empty.notes[0]).toContain('open the trigger "hook"');
  await pin('trigger:hook', [{ body: { name: 'Ada' }, method: 'PUT' }]);
  expect(await samples(blocks, 'call', { flow })).toMatchObject({
    out: { out: [['Ada', 'Ada', 'PUT']] },
    notes: [],
  });
});

test('a formula that runs away is a failure, and the next request is answered', async () => {
  const { samples } = await testStudio();
  const endless = mapping(undefined, '($again := function($n) { $again($n + 1) }; $again(0))');
  const flow = { limits: { formulaSeconds: 0.1 } };
  expect((await samples({ endless }, 'endless', { flow })).failures).toHaveLength(1);
  expect((await samples({ it: mapping(undefined, '1') }, 'it')).out).toEqual({ out: [1] });
});
