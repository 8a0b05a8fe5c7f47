import { given, problemsOf } from '@millrace/testing';
import { SyncWorld } from '@millrace/testing/sync-world';
import { expect, test } from 'vitest';

/** Gives a block's present id, and what to add to the block, for a flow renamed by `suffix`. */
function naming(suffix: string) {
  const id = (first: string) => first + suffix;
  return (blocks: (id: (first: string) => string) => Record<string, object>) =>
    Object.fromEntries(
      Object.entries(blocks(id)).map(([was, block]) => [
        id(was),
        suffix ? { ...block, was } : block,
      ]),
    );
}

const [first, second, third] = ['', 'Two', 'Three'].map(naming);
const incremental = { field: 'at', lookback: 0 };
const row = (id: number, more = {}) => ({ id, at: id, ...more });

test('a source keeps its pointers when it, its sink and the blocks that its formulas name are renamed', async () => {
  const world = new SyncWorld();
  const flow = (id) => ({
    // Their order by name changes with the suffix.
    team: given([{ name: 'x' }]),
    team_of: { type: 'loop', from: id('team'), with: { items: "['y']" } },
    rows: {
      type: 'api',
      from: `${id('team_of')}.each`,
      with: {
        url: `teams/{{ $from.${id('team')}.name }}`,
        owner: `{{ $from.${id('team')}.name }}{{ $from.${id('team_of')} }}`,
        incremental,
      },
    },
    save: { type: 'table', from: id('rows') },
  });
  world.rows = [row(1, { owner: 'xy' })];
  expect(await world.sync(first(flow))).toEqual([1]);
  world.rows.push(row(2, { owner: 'xy' }));
  expect(await world.sync(second(flow))).toEqual([2]);
  expect(await world.sync(naming('z')(flow))).toEqual([]);

  await world.withPointers((control) => control.reset({ flow: 'test' }));
  expect(await world.run(third(flow))).toMatchObject({
    mode: 'full',
    notes: [expect.stringContaining('"rowsThree"')],
  });
});

test('rejects are replayed, with their $from, and closed after renames, also in a sub-flow', async () => {
  const world = new SyncWorld();
  const outer = (id) => ({
    rows: { type: 'api', with: { incremental } },
    sub: { type: 'flow.call', from: id('rows'), with: { flow: 'check' } },
    tag: { type: 'map', from: id('sub'), with: { value: `{ "id": $from.${id('rows')}.id * $ }` } },
    save: { type: 'table', from: id('tag') },
  });
  const inner = (test: string) => (id) => ({
    ten: { type: 'map', with: { value: '10' } },
    check: {
      type: 'map',
      from: id('ten'),
      onError: 'warn',
      with: { value: `${test} ? $from.${id('ten')} : $error("No.")` },
    },
    result: { type: 'output', from: id('check') },
  });
  const calling = (named, test: string) => ({
    flows: { check: { version: 1, blocks: named(inner(test)) } },
  });
  const open = () => world.withStore((store) => store.rejects.count({ flow: 'test' }));

  world.rows = [row(1)];
  await world.run(second(outer), calling(second, 'false'));
  expect(await open()).toBe(1);
  await world.replay(third(outer), calling(third, 'true'));
  expect([world.takeIds(), await open()]).toEqual([[10], 0]);

  world.rows = [row(2)];
  await world.run(first(outer), calling(first, 'false'));
  expect(await open()).toBe(1);
  await world.sync(second(outer), { ...calling(second, 'true'), mode: 'full' });
  expect(await open()).toBe(0);
});

test('a stage that was owed runs after a rename, with the summary that it was owed', async () => {
  const world = new SyncWorld();
  const flow = (id) => ({
    rows: { type: 'api', with: { incremental } },
    save: { type: 'table', from: id('rows') },
    count: { ...given([{ id: `saved {{ $after.${id('save')}.records }}` }]), after: id('save') },
    report: { type: 'table', from: id('count') },
  });
  world.rows = [row(1), row(2)];
  await world.failAt('prepare reportTwo', second(flow));
  expect(world.takeIds()).toEqual([1, 2]);
  expect(await world.sync(third(flow))).toEqual(['saved 2', 'saved 0']);
});

test('a killed run resumes after a rename', async () => {
  const world = new SyncWorld();
  const flow = (id) => ({
    rows: { type: 'api', with: { incremental } },
    sum: { type: 'variable', from: id('rows'), with: { name: 'sum', action: 'add', value: 'id' } },
    tag: {
      type: 'map',
      from: id('sum'),
      with: { fields: { id: `$vars.sum & "/" & $from.${id('rows')}.id` } },
    },
    save: { type: 'table', from: id('tag') },
  });
  world.rows = [1, 2, 3, 4].map((id) => row(id));
  await world.killAt('page 4', first(flow));
  expect((await world.run(second(flow))).notes).toEqual([expect.stringContaining('Resumed')]);
  expect(world.takeIds()).toEqual(['1/1', '3/2', '6/3', '10/4']);
});

test('no two blocks may be kept under one id', () => {
  const was = (id: string) => ({ ...given([]), was: id });
  expect(problemsOf({ a: was('a'), b: was('old') })).toEqual([]);
  expect(
    problemsOf({ a: given([]), b: was('a'), c: was('old'), d: was('old'), e: was('a/b') }),
  ).toEqual([
    expect.stringMatching(/^block "e", setting "was": Expected the id/),
    expect.stringMatching(/^block "b", setting "was": Its state is kept under "a"/),
    expect.stringMatching(/^block "d", setting "was": "c" was "old" too/),
  ]);
});
