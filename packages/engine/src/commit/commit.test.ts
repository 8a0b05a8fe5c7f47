import { defineBlock, send, z } from '@millrace/kit';
import { given } from '@millrace/testing';
import { SyncWorld } from '@millrace/testing/sync-world';
import { beforeEach, describe, expect, test } from 'vitest';

let world: SyncWorld;
const ALL = [...Array(10).keys()];
beforeEach(() => {
  world = new SyncWorld();
  world.rows = ALL.map((id) => ({ id, at: id }));
});

const rows = { type: 'api', with: { incremental: { field: 'at' } } };
const table = (from) => ({ type: 'table', from });
const flow = { rows, save: table('rows') };

describe('the commit', () => {
  const two = { ...flow, copy: table('rows') };

  test.each(['prepare save', 'prepare copy', 'publish save', 'published save', 'published copy'])(
    'killed at %s, each output still gets each record once',
    async (moment) => {
      await world.killAt(moment, two);
      expect(await world.sync(two)).toEqual([...ALL, ...ALL]);
      expect(await world.withStore((store) => store.attempts.abandoned())).toEqual([]);
    },
  );

  test('an output that cannot be published fails each run, by name, until it is given up', async () => {
    await world.failAt('publish save', flow);
    world.pagesRead = 0;
    const { error } = await world.failAt('publish save', flow);
    expect(error.message).toContain('The output of "save" is not published yet');
    expect(world.pagesRead).toBe(0);
    expect((await world.run(flow, { discardPending: true })).mode).toBe('full');
    expect(world.takeIds()).toEqual(ALL);
  });

  test("a server's run does not repeat a stage that another run finishes for it meanwhile", async () => {
    const served = { id: 'second-try', originId: 'first-try', trigger: 'webhook' };
    const state = JSON.stringify({ stage: 'rows', after: '{}', variables: '{}' });
    const finished = { origin_id: 'first-try', stage: 'rows', state, committed_at: '' };
    world.hook = async (moment) => {
      if (moment !== 'page 2') return;
      await world.withStore(({ database }) =>
        database.insertInto('run_stages').values(finished).execute(),
      );
    };
    await expect(world.run(flow, { served })).rejects.toThrow('has just committed "rows"');
    expect(world.takeIds()).toEqual([]);
  });

  test('a second run of one job is refused while the first lives', async () => {
    let second: Promise<unknown>;
    world.hook = async (moment) => {
      if (moment !== 'page 2' || second) return;
      second = world.run(flow);
      await second.catch(() => undefined);
    };
    expect(await world.sync(flow)).toEqual(ALL);
    await expect(second).rejects.toThrow('"test" is already running');
  });

  test('a later stage that failed is run again before anything new is written', async () => {
    const reloading = {
      ...flow,
      told: {
        type: 'map',
        after: 'save',
        with: { fields: { id: "'reload ' & $after.save.records" } },
      },
      reload: table('told'),
    };
    await world.failAt('prepare reload', reloading);
    world.rows.push({ id: 10, at: 10 });
    expect((await world.failAt('prepare reload', reloading)).status).toBe('failed');
    expect(await world.sync(reloading)).toEqual([...ALL, 'reload 10', 10, 'reload 1']);
    expect(await world.sync(reloading)).toEqual(['reload 0']);

    await world.failAt('prepare reload', reloading);
    world.rows.push({ id: 11, at: 11 });
    expect(await world.sync(reloading)).toEqual([11, 'reload 1']);
  });
});

test('a secret that records echo reaches no checkpoint, summary or report', async () => {
  const connections = { redact: (text) => text.replaceAll('hunter2', '***') };
  world.rows = ALL.map((id) => ({ id, at: id, echo: 'hunter2' }));
  const echoing = {
    rows,
    kept: { type: 'variable', from: 'rows', with: { name: 'echo', value: 'echo' } },
    later: { type: 'fail', after: 'rows' },
  };
  const stored = () =>
    world.withStore(async ({ database }) => {
      const tables = ['attempts', 'committed_stages', 'runs'];
      return JSON.stringify(
        await Promise.all(tables.map((name) => database.selectFrom(name).selectAll().execute())),
      );
    });
  await world.killAt('page 9', echoing, { connections });
  expect(await stored()).not.toContain('hunter2');
  await world.run(echoing, { connections });
  expect(await stored()).toContain('***');
  expect(await stored()).not.toContain('hunter2');
});

describe('a resume', () => {
  async function pagesAfter(interrupt: () => Promise<unknown>, next = flow, options = {}) {
    await interrupt();
    world.pagesRead = 0;
    const ids = await world.sync(next, options);
    return { pages: world.pagesRead, ids };
  }
  const killed =
    (killedFlow = flow) =>
    () =>
      world.killAt('page 9', killedFlow);

  test('a killed run goes on by itself, and its counts are whole', async () => {
    await killed()();
    world.pagesRead = 0;
    const result = await world.run(flow);
    expect([world.pagesRead, result.blocks.rows.out, result.blocks.save.in]).toEqual([2, 10, 10]);
    expect(world.takeIds()).toEqual(ALL);
  });

  test('a failed run, or an edited flow, goes on only when asked', async () => {
    const plain = { rows: { type: 'api' }, save: table('rows') };
    const edited = { ...plain, save: { ...plain.save, with: { overwrites: 'record' } } };
    const moved = { ...plain, rows: { type: 'api', with: { url: 'other' } } };
    const failed = () => world.failAt('page 9', plain);
    expect(await pagesAfter(failed, moved, { resume: true })).toEqual({ pages: 10, ids: ALL });
    expect(await pagesAfter(failed, plain)).toEqual({ pages: 10, ids: ALL });
    expect(await pagesAfter(failed, plain, { resume: true })).toEqual({ pages: 2, ids: ALL });
    expect(await pagesAfter(killed(plain), edited)).toEqual({ pages: 10, ids: ALL });
    expect(await pagesAfter(killed(plain), edited, { resume: true })).toEqual({
      pages: 2,
      ids: ALL,
    });
  });

  test('a checkpoint over an hour old is not taken up unasked', async () => {
    const aged = async () => {
      await killed()();
      const updated_at = new Date(Date.now() - 3601_000).toISOString();
      await world.withStore(({ database }) =>
        database.updateTable('attempts').set({ updated_at }).execute(),
      );
    };
    expect(await pagesAfter(aged)).toEqual({ pages: 10, ids: ALL });
  });

  test('if the paging cursor has expired, the stage starts again', async () => {
    const expiring = async () => {
      await killed()();
      world.hook = () => {
        world.hook = undefined;
        throw new Error('The cursor has expired.');
      };
    };
    expect(await pagesAfter(expiring)).toEqual({ pages: 10, ids: ALL });
  });

  test('variables, held batches and $index carry over', async () => {
    const stateful = {
      rows,
      sum: { type: 'variable', from: 'rows', with: { name: 'sum', action: 'add', value: 'id' } },
      read: { type: 'map', from: 'sum', with: { value: "$index & ':' & $vars.sum" } },
      lists: { type: 'batch', from: 'read', with: { size: 7, as: 'id' } },
      save: table('lists'),
    };
    expect(await pagesAfter(killed(stateful), stateful)).toEqual({
      pages: 2,
      ids: [
        ['0:0', '1:1', '2:3', '3:6', '4:10', '5:15', '6:21'],
        ['7:28', '8:36', '9:45'],
      ],
    });
  });

  test('a block that cannot snapshot, or a changed table, starts it again', async () => {
    const opaque = defineBlock({
      ...{ type: 'opaque', kind: 'transform', title: '', description: '', settings: z.object({}) },
      start: () => ({ each: (record) => send(record) }),
    });
    const unsure = {
      rows: { type: 'api' },
      odd: { type: 'opaque', from: 'rows' },
      save: table('odd'),
    };
    const blocks = [opaque];
    expect(
      await pagesAfter(() => world.killAt('page 9', unsure, { blocks }), unsure, { blocks }),
    ).toEqual({ pages: 10, ids: ALL });

    const named = (name) => ({
      names: given([{ id: 1, name }]),
      rows: { type: 'api' },
      found: { type: 'lookup', from: { in: 'rows', table: 'names' }, with: { key: 'id' } },
      save: table('found'),
    });
    expect(await pagesAfter(killed(named('a')), named('a'))).toEqual({ pages: 2, ids: ALL });
    expect(await pagesAfter(killed(named('a')), named('b'))).toEqual({ pages: 10, ids: ALL });
  });

  describe('with a source for each parent', () => {
    const nested = {
      owners: { type: 'api', with: { owner: 'none', pageSize: 2 } },
      rows: {
        type: 'api',
        from: 'owners',
        with: { owner: '{{ id }}', incremental: { field: 'at' } },
      },
      save: table('rows'),
    };
    const owners = (...ids) => ids.map((id) => ({ id, owner: 'none' }));
    const children = ALL.map((id) => ({ id, at: id, owner: 'abcde'[id >> 1] }));

    test.each([
      ['d page 1', 6],
      ['d page 2', 5],
      ['e page 2', 2],
    ])('killed at %s, it goes on from there', async (moment, pages) => {
      world.rows = [...owners(...'abcde'), ...children];
      expect(await pagesAfter(() => world.killAt(moment, nested), nested)).toEqual({
        pages,
        ids: ALL,
      });
      expect(await world.sync(nested)).toEqual([]);
    });

    test('it starts again if the parents have changed', async () => {
      world.rows = [...owners(...'abcde'), ...children];
      await world.killAt('b page 2', nested);
      world.rows = [...owners(...'bacde'), ...children];
      expect(await world.sync(nested)).toEqual([2, 3, 0, 1, 4, 5, 6, 7, 8, 9]);
    });
  });

  test('a source that had finished is not read again', async () => {
    const joined = { first: given([{ id: 'first' }]), rows, save: table(['first', 'rows']) };
    expect(await pagesAfter(killed(joined), joined)).toEqual({ pages: 2, ids: ['first', ...ALL] });
  });
});

describe('rejects', () => {
  const picky = (test, overwrites?) => ({
    rows,
    row: {
      type: 'map',
      from: 'rows',
      onError: 'warn',
      with: { fields: { id: `${test} ? $from.rows.id : $error('no')` } },
    },
    save: { ...table('row'), with: { overwrites } },
  });
  const kept = () =>
    world.withStore(async (store) => {
      const found = [];
      for await (const page of store.rejects.pages({})) found.push(...page);
      return found.map(({ record }) => record.id);
    });

  test('each is kept once, however the run was interrupted', async () => {
    await world.failAt('page 9', picky('id % 4 > 0'));
    await world.killAt('page 7', picky('id % 4 > 0'));
    await world.sync(picky('id % 4 > 0'));
    expect(await kept()).toEqual([0, 4, 8]);
  });

  test('a replay delivers those that now pass, keeps the others, and moves no pointer', async () => {
    await world.sync(picky('id % 4 > 0'));
    world.rows.push({ id: 11, at: 11 });
    await world.replay(picky('id > 0'));
    expect([world.takeIds(), await kept()]).toEqual([[4, 8], [0]]);
    expect(await world.sync(picky('id > 0'))).toEqual([11]);
  });

  test('one whose record has since changed is closed, not replayed over the newer one', async () => {
    await world.sync(picky('at != 3 and at != 4', 'record'));
    world.rows.push({ id: 3, at: 20 }, { id: 12, at: 30 });
    expect(await world.sync(picky('true', 'record'))).toEqual([3, 12]);
    await world.replay(picky('true', 'record'));
    expect(world.takeIds()).toEqual([4]);
  });

  test('so is one whose record a backfill has delivered', async () => {
    await world.sync(picky('id != 3', 'record'));
    await world.sync(picky('true', 'record'), { window: { from: 3, to: 4 } });
    expect(await kept()).toEqual([]);
  });

  test('a parent that cannot be read fails a full run, and its reject closes once it is read', async () => {
    world.rows = [
      { id: 1, owner: 'a', at: 1 },
      { id: 2, owner: 'b', at: 1 },
    ];
    const nested = {
      owners: given([{ id: 'a' }, { id: 'b' }]),
      rows: {
        type: 'api',
        from: 'owners',
        onError: 'warn',
        with: { owner: '{{ id }}', incremental: { field: 'at' } },
      },
      save: table('rows'),
    };
    expect([(await world.failAt('b page 1', nested)).status, await kept()]).toEqual([
      'warned',
      ['b'],
    ]);
    expect([await world.sync(nested), await kept()]).toEqual([[1, 2], []]);
    expect((await world.failAt('b page 1', nested, { mode: 'full' })).status).toBe('failed');
  });

  test('a replay is refused where it would overwrite a whole output, or perhaps a newer record', async () => {
    const plain = (test, overwrites) => ({ ...picky(test, overwrites), rows: { type: 'api' } });
    await world.sync(plain('id > 0', 'record'));
    await expect(world.replay(plain('true', 'everything'))).rejects.toThrow(
      'would replace its whole output',
    );
    await world.sync(plain('true', 'record'));
    await expect(world.replay(plain('true', 'record'))).rejects.toThrow('a newer record');
  });

  test('one from inside a sub-flow goes back there, with its inputs and its caller', async () => {
    const inner = (test) => ({
      version: 1,
      inputs: { by: { type: 'number' } },
      blocks: {
        scaled: { type: 'map', with: { value: `${test} ? id * $input.by : $error('no')` } },
        shown: { type: 'output', from: 'scaled' },
      },
    });
    const calling = {
      rows,
      sub: {
        type: 'flow.call',
        from: 'rows',
        onError: 'warn',
        with: { flow: 'inner', inputs: { by: '{{ at }}' } },
      },
      row: { type: 'map', from: 'sub', with: { fields: { id: '[$from.rows.id, $]' } } },
      save: table('row'),
    };
    await world.sync(calling, { flows: { inner: inner('id != 7') } });
    await world.replay(calling, { flows: { inner: inner('true') } });
    expect(world.takeIds()).toEqual([[7, 49]]);
  });
});
