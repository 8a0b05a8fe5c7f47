import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { given, temporaryFolder } from '@millrace/testing';
import { beforeEach, expect, test } from 'vitest';

const root = new URL('../../../', import.meta.url);
const cli = fileURLToPath(new URL('dist/cli.js', root));

let folder: string;
beforeEach(() => {
  folder = temporaryFolder();
});

function start(...args: string[]) {
  const { FORCE_COLOR: _color, MILLRACE_HOME: _home, ...env } = process.env;
  const child = spawn(process.execPath, [cli, ...args], { cwd: folder, env });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[code], out, err]) => ({ code, out, err })) };
}

const millrace = (...args: string[]) => start(...args).ended;
const read = (path: string) => readFileSync(join(folder, path), 'utf8');

function saveFlow(blocks: object, name = 'job'): string {
  writeFileSync(join(folder, `${name}.flow.json`), JSON.stringify({ version: 1, blocks }));
  return `${name}.flow.json`;
}

const doubling = (more = {}) => ({
  rows: { type: 'file.read', with: { path: 'in.csv', types: { n: 'integer' } } },
  doubled: {
    type: 'map',
    from: 'rows',
    with: { fields: { n: "n < 0 ? $error('negative') : n * 2" } },
    ...more,
  },
  save: { type: 'file.write', from: 'doubled', with: { path: 'out/n.csv', mode: 'append' } },
});

test('the demo writes a first CSV', async () => {
  const { code, out } = await millrace('demo');
  expect([code, out]).toEqual([0, expect.stringContaining('Wrote out/companies.csv')]);
  expect(read('out/companies.csv')).toMatch(/^id,name,owner,city,revenue\n\d+,/);
});

test('--json prints only the result', async () => {
  const { code, out, err } = await millrace(
    'run',
    saveFlow({ rows: given([1, 2]), shown: { type: 'output', from: 'rows' } }),
    '--json',
  );
  expect([code, err]).toEqual([0, '']);
  expect(JSON.parse(out)).toEqual({
    status: 'succeeded',
    seconds: expect.any(Number),
    blocks: { rows: { in: 1, out: 2, rejected: 0 }, shown: { in: 2, out: 2, rejected: 0 } },
  });
});

test('output records have standard output to themselves, and logs cannot drive the terminal', async () => {
  const flow = {
    rows: given(['\u001b[2J']),
    told: { type: 'log', from: 'rows' },
    shown: { type: 'output', from: 'told' },
  };
  const { out, err } = await millrace('run', saveFlow(flow));
  expect(out).toBe('"\\u001b[2J"\n');
  expect(err).toContain('told: \\u001b[2J');
});

test('a bad record is named with no stack trace, and the last good output stays', async () => {
  const flow = saveFlow(doubling());
  writeFileSync(join(folder, 'in.csv'), 'n\n1\n');
  await millrace('run', flow);
  writeFileSync(join(folder, 'in.csv'), 'n\n2\n-3\n');
  const { code, err } = await millrace('run', flow);
  expect(code).toBe(1);
  expect(err).toMatch(
    /^Block "doubled" failed at in.csv, line 3: .*negative.*\n {2}Record: \{"n":-3\}\n$/,
  );
  expect([readdirSync(join(folder, 'out')), read('out/n.csv')]).toEqual([['n.csv'], 'n\n2\n']);
});

test('a wrong flow or call ends with 2', async () => {
  const [good, bad] = [
    saveFlow({ a: { type: 'log' } }, 'good'),
    saveFlow({ a: { type: 'lgo' } }, 'bad'),
  ];
  const calls = [
    ['check', good],
    ['check', bad, good],
    ['run', bad],
    ['run', 'none.json'],
    ['run', good, '-i', 'x=1'],
    ['run'],
    ['runs', 'show', 'zz'],
  ];
  const results = [];
  for (const call of calls) results.push(await millrace(...call));
  expect(results.map(({ code }) => code)).toEqual([0, 2, 2, 2, 2, 2, 2]);
  expect(results[1].err).toContain('Did you mean "log"?');
});

test('an interrupt cancels the run and leaves no output', async () => {
  const flow = saveFlow({
    told: { type: 'log', with: { message: 'started' } },
    many: { type: 'loop', from: 'told', with: { count: 1e12 } },
    save: { type: 'file.write', from: 'many.each', with: { path: 'out/n.jsonl' } },
  });
  const { child, ended } = start('run', flow);
  await once(child.stderr, 'readable');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 1, out: expect.stringContaining('Cancelled') });
  expect(existsSync(join(folder, 'out/n.jsonl'))).toBe(false);
});

test('rejects are listed, exported and replayed, and runs are listed and shown', async () => {
  writeFileSync(join(folder, 'in.csv'), 'n\n1\n-3\n');
  expect((await millrace('run', saveFlow(doubling({ onError: 'warn' })))).code).toBe(0);
  expect((await millrace('rejects')).out).toMatch(/job +doubled +open +in.csv, line 3/);
  expect(JSON.parse((await millrace('rejects', 'export', 'job')).out).record).toEqual({ n: -3 });

  const fixed = saveFlow(doubling({ with: { fields: { n: 'n * 2' } } }));
  expect((await millrace('rejects', 'replay', fixed)).code).toBe(0);
  expect(read('out/n.csv')).toBe('n\n2\n-6\n');
  expect((await millrace('rejects')).out).toContain('no such rejects');

  const runs = JSON.parse((await millrace('runs', '--json')).out);
  expect(runs).toMatchObject([{ status: 'succeeded', trigger: 'replay' }, { status: 'warned' }]);
  expect((await millrace('runs', 'show', runs[1].id.slice(0, 8))).out).toMatch(
    /doubled +map +2 +1 +1/,
  );
});

test('pointers are listed, rewound and reset', async () => {
  const rows = [{ at: '2026-03-01T10:00:00Z' }, { at: '2026-03-03T10:00:00Z' }];
  const flow = saveFlow({
    rows: { type: 'records', with: { rows, incremental: { field: 'at' } } },
  });
  const sent = async () => JSON.parse((await millrace('run', flow, '--json')).out).blocks.rows.out;
  expect([await sent(), await sent()]).toEqual([2, 0]);
  expect((await millrace('pointers')).out).toContain('2026-03-03T10:00:00Z');
  expect((await millrace('pointers', 'rewind', flow, 'rows', '1d')).out).toContain(
    '2026-03-02T10:00:00Z',
  );
  expect(await sent()).toBe(1);
  await millrace('pointers', 'reset', 'job');
  expect(await sent()).toBe(2);
});

test('the built library runs a flow with a block of your own', async () => {
  const { defineBlock, formula, runFlow, send, z } = await import(
    new URL('dist/index.js', root).href
  );
  const shout = defineBlock({
    ...{ type: 'shout', kind: 'transform', title: 'Shout', description: 'Adds marks.' },
    settings: z.strictObject({ marks: z.int().default(1) }),
    start: ({ marks }) => ({ each: (record) => send(record + '!'.repeat(marks)) }),
  });
  const blocks = {
    rows: given(['a']),
    loud: { type: 'shout', from: 'rows' },
    shown: { type: 'output', from: 'loud' },
  };
  expect(
    (await runFlow({ version: 1, blocks }, { blocks: [shout], directory: folder })).output,
  ).toEqual(['a!']);
  expect(await formula('a + $b').evaluate({ a: 1 }, { b: 2 })).toBe(3);
});
