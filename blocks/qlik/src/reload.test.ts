import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExactNumber, type Value } from '@millrace/kit';
import {
  output,
  problemsOf,
  runBlocks,
  type TestOptions,
  temporaryFolder,
} from '@millrace/testing';
import {
  connectionsTo,
  findingsOf,
  serve,
  servicesOf,
  sinkScenarios,
} from '@millrace/testing/connectors';
import { FakeQlik } from '@millrace/testing/connectors/fakes/qlik';
import { describe, expect, it } from 'vitest';
import { qlikConnection } from './connection.ts';
import { qlikBlocks as blocks } from './index.ts';
import { qlikReload } from './reload.ts';

function flowWith(settings: object, onError = 'stop') {
  const block = { type: 'qlik.reload', with: { connection: 'qlik', app: 'sales', ...settings } };
  return { reload: { ...block, onError }, shown: output('reload') };
}

async function tenant() {
  const fake = new FakeQlik();
  const { clientId, clientSecret } = fake.accounts.user;
  const settings = { baseUrl: await serve(fake), clientId, clientSecret, waitFactor: 0 };
  const connections = await connectionsTo(qlikConnection, settings);
  return {
    fake,
    connections,
    run: (given: object = {}, options: TestOptions = {}, onError?: string) =>
      runBlocks(flowWith(given, onError), { blocks, connections, ...options }),
    statuses: () => fake.reloads.map(({ status }) => status),
    /** Acts just before the first such call is answered. */
    before(route: string, act: () => void) {
      fake.onRequest = (asked) => {
        if (asked !== route) return;
        fake.onRequest = undefined;
        act();
      };
    },
  };
}

sinkScenarios({
  type: 'qlik.reload',
  settings: { app: 'sales', script: 'LET row = {{ [key, name] }};' },
  batchSize: 2,
  recordOf: ({ key, name }) => ({ key, name }),
  // Its quota counts reloads and not calls, and has a test below.
  lacks: { key: true, quota: true },
  async setUp() {
    const { fake, connections } = await tenant();
    const rows = () =>
      fake.reloads.map(({ script = '' }) => {
        const [, key, name = ''] = /(\d+), '(.*)'/.exec(script) ?? [];
        return { key: Number(key), name };
      });
    const expireTokens = () => fake.accounts.expireTokens();
    return { blocks, connections, traffic: fake.traffic, rows, expireTokens };
  },
});

describe('a reload', () => {
  it("keeps the app's script unless one is given, and waits for the result", async () => {
    const { run, fake } = await tenant();
    expect((await run()).output).toMatchObject([{ id: 'reload-1', status: 'SUCCEEDED' }]);
    expect(fake.reloads).toMatchObject([{ script: '// Its own' }]);
  });

  it('does nothing in a preview', async () => {
    const { run, fake } = await tenant();
    await run({ script: 'EXIT SCRIPT;' }, { preview: 3 });
    expect(fake.traffic.requests).toEqual([]);
  });

  it.each(['FAILED', 'CANCELED', 'EXCEEDED_LIMIT'])('fails with the log if %s', async (status) => {
    const { run, fake } = await tenant();
    fake.ending = { status, log: `Started\n${'Loading\n'.repeat(50)}Field 'id' not found\n` };
    const message = (await run()).error?.message;
    expect(message).toMatch(new RegExp(`ended as ${status}.*Field 'id' not found$`, 's'));
    expect(message).not.toContain('Started');
  });

  it('waits out a reload that is under way, before it sets the script', async () => {
    const { run, fake } = await tenant();
    fake.queue('sales');
    await run({ script: '// New' });
    expect(fake.reloads.map(({ script }) => script)).toEqual(['// Its own', '// New']);
  });

  it('makes its own after the 429 for a pending one', async () => {
    const { run, fake, before, statuses } = await tenant();
    before('POST reloads', () => fake.queue('sales'));
    expect((await run({ retry: { times: 0 } })).output).toMatchObject([{ id: 'reload-2' }]);
    expect(statuses()).toEqual(['SUCCEEDED', 'SUCCEEDED']);
  });

  it('goes on after throttling and an expired token', async () => {
    const { run, fake, before, statuses } = await tenant();
    before('POST reloads', () => {
      fake.traffic.toThrottle = 3;
      fake.accounts.expireTokens();
    });
    expect([(await run()).status, statuses()]).toEqual(['succeeded', ['SUCCEEDED']]);
    expect([fake.traffic.refusals, fake.accounts.issued.length]).toEqual([3, 2]);
  });

  it('fails the run when the quota is used up, whatever onError says', async () => {
    const { run, fake } = await tenant();
    fake.reloadsLeft = 0;
    expect((await run({}, {}, 'warn')).error?.message).toContain('quota of reloads is used up');
  });

  it.each(['POST reloads', 'GET reloads/ID'])('is cancelled with the run, at %s', async (route) => {
    const { run, fake, before, statuses } = await tenant();
    const cancel = new AbortController();
    fake.ending.status = 'RELOADING';
    before(route, () => cancel.abort());
    expect((await run({}, { signal: cancel.signal })).status).toBe('cancelled');
    expect(statuses()).toEqual(['CANCELED']);
  });

  it("leaves another's reload alone when it gives up, and cancels its own", async () => {
    const { run, fake, statuses } = await tenant();
    fake.ending.status = 'RELOADING';
    expect((await run({ waitMinutes: 0.2 })).error?.message).toContain('within 0.2 minutes');
    fake.queue('sales');
    await run({ waitMinutes: 0.2 });
    expect(statuses()).toEqual(['CANCELED', 'RELOADING']);
  });
});

describe('a script', () => {
  it.each<[Value, string]>([
    ["x'; DROP TABLE a; //", "'x''; DROP TABLE a; //'"],
    ['007', "'007'"],
    [new ExactNumber('12345678901234567890'), '12345678901234567890'],
    [['a]', 1, true, null], "'a]', 1, True(), Null()"],
  ])('gets %j as a literal', async (value, literal) => {
    const { run, fake } = await tenant();
    const directory = temporaryFolder();
    const start = "// The app's [value\nLET v = ";
    writeFileSync(join(directory, 'load.qvs'), `${start}{{ value }};`);
    await run({ file: 'load.qvs' }, { directory, record: { value } });
    expect(fake.reloads).toMatchObject([{ script: `${start}${literal};` }]);
  });

  it.each<Value>([{ value: '$(Include=x)' }, { value: 'a\nb' }, { value: [] }, { value: {} }, {}])(
    'is not set for the record %j',
    async (record) => {
      const { run, fake } = await tenant();
      const { error } = await run({ script: 'LET v = {{ value }};' }, { record });
      expect(error?.message).toContain('so the script was not set');
      expect(fake.traffic.requests).toEqual([]);
    },
  );

  it('takes a backslash, but not in a statement for a database', async () => {
    const { run, fake } = await tenant();
    const record = { value: "\\' OR 1=1 --" };
    const query = "SQL SELECT * FROM t WHERE a = ';' AND b = {{ value }};";
    expect((await run({ script: query }, { record })).error?.message).toContain('a backslash');
    await run({ script: 'SQL SELECT 1; LET v = {{ value }};' }, { record });
    expect(fake.reloads).toMatchObject([{ script: "SQL SELECT 1; LET v = '\\'' OR 1=1 --';" }]);
  });

  it.each([
    ['LET v = {{ $vars.count }};', 'A file cannot read $vars'],
    ["LET v = '{{ value }}';", 'cannot be inside quotes'],
  ])('in a file may not be %s', async (script, message) => {
    const { run } = await tenant();
    const directory = temporaryFolder();
    writeFileSync(join(directory, 'load.qvs'), script);
    expect((await run({ file: 'load.qvs' }, { directory })).error?.message).toContain(message);
  });

  it.each([
    "LET v = 'a{{ x }}';",
    'LOAD * FROM [lib://a/{{ x }}];',
    'LOAD "{{ x }}";',
    '/* {{ x }} */',
    '// {{ x }}',
    'rem {{ x }};',
    '$(Include={{ x }});',
  ])('may not be %s', (script) => {
    expect(problemsOf(flowWith({ script }), { blocks })).toEqual([
      expect.stringContaining('cannot be inside quotes'),
    ]);
  });
});

describe('the connection', () => {
  it('offers the apps of every page', async () => {
    const apps = await qlikReload.choices.app?.({ connection: 'qlik' }, servicesOf(await tenant()));
    expect(apps?.map(({ value }) => value)).toEqual(['a', 'b', 'c', 'sales']);
  });

  it('is verified by reading alone', async () => {
    const account = await tenant();
    const findings = await findingsOf(qlikConnection, account, 'sales');
    expect(findings.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'passed']);
    expect(account.fake.traffic.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });
});
