import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addPastRuns, addRejects } from '@millrace/store/server/test-history';
import { given } from '@millrace/testing';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, testServer } from '../test-server.ts';
import { pastRuns } from './test-runs.ts';

const REJECTS = '/api/flows/job/rejects';

/** More than are looked at in one step. Every thousandth is of another block and run. */
async function serverWithRejects() {
  const server = await testServer();
  const { database } = server.services.store;
  await addPastRuns(database, pastRuns('run', 2, Date.now()));
  await addRejects(database, [
    ...Array.from({ length: 4500 }, (_, index) => ({
      id: `reject-${String(index).padStart(4, '0')}`,
      record: '{"id":8202522731445525542}',
      ...(index % 1000 === 0
        ? { block: 'rare', run_id: 'run-0001' }
        : { block: 'check', run_id: 'run-0000' }),
    })),
    { id: 'of-another', run_id: 'run-0001', flow: 'other', block: 'rare' },
  ]);
  const list = async (query: string) => {
    const { body } = await server.call('GET', `${REJECTS}?${query}`);
    return { ...body, ids: body.rejects.map(({ id }: { id: string }) => id) };
  };
  return { ...server, list };
}

test.each(['block=rare', 'run=run-0001'])('rejects are listed in pages, with %s', async (query) => {
  const { list } = await serverWithRejects();
  const first = await list(`${query}&limit=3`);
  expect(first).toMatchObject({ remaining: 5, ids: ['reject-0000', 'reject-1000', 'reject-2000'] });
  expect(await list(`${query}&limit=3&cursor=${first.next}`)).toMatchObject({
    ids: ['reject-3000', 'reject-4000'],
    next: null,
  });
});

test('an export has every reject of the flow, with its digits', async () => {
  const { url, call } = await serverWithRejects();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const lines = (await (await fetch(`${url}${REJECTS}/export`, { headers })).text()).split('\n');
  expect(lines).toHaveLength(4501);
  expect(lines[4499]).toMatch(/^\{"id":"reject-4499",.*"record":\{"id":8202522731445525542\}\}$/);

  const csv = await call('GET', `${REJECTS}/export?format=csv&block=rare`);
  expect(csv.headers.get('content-disposition')).toMatch(/^attachment;.*job\.rejects\.csv/);
  expect(csv.text.split('\n').slice(0, 2)).toEqual([
    'id,flow,block,status,createdAt,place,cause,record',
    'reject-0000,job,rare,open,2026-01-01T00:00:00.000Z,,It is odd.,"{""id"":8202522731445525542}"',
  ]);
});

test("a dismissal closes those chosen, and never another flow's", async () => {
  const { call, list, services } = await serverWithRejects();
  const dismiss = async (body: object) => (await call('POST', `${REJECTS}/dismiss`, body)).body;
  expect(await dismiss({ ids: ['reject-0001', 'of-another'] })).toEqual({ dismissed: 1 });
  expect(await dismiss({ block: 'check' })).toEqual({ dismissed: 4494 });
  expect((await list('')).remaining).toBe(5);
  expect((await list('all=true')).remaining).toBe(4500);
  expect(await services.store.rejects.count({ flow: 'other' })).toBe(1);
  expect((await dismiss({ ids: [] })).error).toContain('ids');
});

function flowWith(formula: string, mode: string) {
  return {
    inputs: { tenant: { type: 'string', default: 'a' } },
    blocks: {
      rows: given([{ n: 1 }, { n: -2 }]),
      check: { type: 'map', from: 'rows', onError: 'warn', with: { fields: { n: formula } } },
      save: { type: 'file.write', from: 'check', with: { path: '{{ $input.tenant }}.csv', mode } },
    },
  };
}

const REJECTING = "n < 0 ? $error('negative') : n";

test('a replay makes one run for each set of inputs, through the mended flow', async () => {
  const { call, publish, ended, settings } = await testServer();
  await publish('job', flowWith(REJECTING, 'append'));
  for (const tenant of ['a', 'b']) {
    await ended((await call('POST', '/api/flows/job/runs', { inputs: { tenant } })).body.id);
  }
  await publish('job', flowWith('$abs(n)', 'append'));
  const { status, body } = await call('POST', `${REJECTS}/replay`);
  expect([status, body.runs.length]).toEqual([202, 2]);
  for (const { id } of body.runs) {
    expect(await ended(id)).toMatchObject({ status: 'succeeded', trigger: 'replay' });
  }
  for (const name of ['a.csv', 'b.csv']) {
    expect(readFileSync(join(settings.files, name), 'utf8')).toBe('n\n1\n2\n');
  }
  expect((await call('POST', `${REJECTS}/replay`)).body).toEqual({ runs: [] });
});

test('a replay that would replace an output is refused before any run', async () => {
  const { call, publish, ended } = await testServer();
  await publish('job', flowWith(REJECTING, 'replace'));
  await ended((await call('POST', '/api/flows/job/runs')).body.id);
  const { status, body } = await call('POST', `${REJECTS}/replay`);
  expect([status, body.error]).toEqual([422, expect.stringContaining('replace its whole output')]);
  expect((await call('GET', '/api/runs')).body.total).toBe(1);
});
