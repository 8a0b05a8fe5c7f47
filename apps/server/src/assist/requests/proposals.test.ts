import { fakeApi, respond } from '@millrace/kit/fake-api';
import { startSampleApi } from '@millrace/sample-api';
import { expect, onTestFinished, test } from 'vitest';
import { signedInAs } from '../../access/test-users.ts';
import { testServer } from '../../test-server.ts';
import { APIS, changeOf, ROW_COUNT } from './test-apis.ts';

async function assistant() {
  const server = await testServer();
  await server.call('POST', '/api/flows', { id: 'sync' });
  const ask = (kind: string, settings: object, more = {}) =>
    server.call('POST', `/api/flows/sync/proposals/${kind}`, { settings, mayPost: true, ...more });
  const propose = async (kind: string, settings: object) => (await ask(kind, settings)).body;

  async function countOf(settings: object) {
    const document = { version: 1, blocks: { list: { type: 'http.list', with: settings } } };
    const { body } = await server.call('POST', '/api/flows/sync/preview', {
      document,
      records: 1000,
    });
    return body.error ?? body.blocks.list.out;
  }
  return { server, ask, propose, countOf };
}

const cursor = (next: string, param: string) => ({ type: 'cursor', next, param });

const EXPECTED = {
  hubSpot: ['results', cursor('paging.next.after', 'after'), 'updatedAt'],
  stripe: [
    'data',
    { type: 'cursor', lastRecord: 'id', param: 'starting_after', hasMore: 'has_more' },
  ],
  gitHub: [undefined, { type: 'link' }, 'updated_at'],
  salesforce: ['records', { type: 'url', next: 'nextRecordsUrl' }, 'SystemModstamp'],
  slack: ['members', cursor('response_metadata.next_cursor', 'cursor'), 'updated'],
  oData: ['value', { type: 'url', next: '@odata.nextLink' }, 'ModifiedOn'],
  google: ['files', cursor('nextPageToken', 'pageToken')],
  jira: ['issues', { type: 'offset', param: 'startAt' }],
  jsonApi: ['data', { type: 'url', next: 'links.next' }],
  graphql: [
    'data.orders.nodes',
    {
      ...cursor('data.orders.pageInfo.endCursor', 'from'),
      hasMore: 'data.orders.pageInfo.hasNextPage',
    },
  ],
  numberedList: [undefined, { type: 'page', param: 'page' }],
  bareList: [undefined, undefined],
};

test('proposes settings that read all of each kind of list', async () => {
  const { propose, countOf } = await assistant();
  for (const [name, [records, paging, changeField]] of Object.entries(EXPECTED)) {
    const { request, answer } = APIS[name];
    const api = await fakeApi(answer);
    const given = { url: `${api.url}/list`, ...request };
    const { proposal, failure } = await propose('list', given);
    expect.soft(proposal?.settings ?? failure, name).toEqual({ ...given, records, paging });
    expect.soft(proposal?.changeField, name).toBe(changeField);
    expect.soft(proposal?.isConfirmed, name).toBe(paging !== undefined);
    expect.soft(api.requests.length, name).toBeLessThanOrEqual(4);
    expect.soft(await countOf(proposal?.settings), name).toBe(ROW_COUNT);
  }
});

test.for([300, 5])('is right for the sample CRM with %i companies', async (rows) => {
  const { propose, countOf } = await assistant();
  const crm = await startSampleApi({ rows });
  onTestFinished(crm.close);
  const url = `${crm.url}/companies`;
  const { proposal } = await propose('list', { url });
  expect(proposal).toMatchObject({ isConfirmed: true, changeField: 'updatedAt' });
  expect(proposal.settings).toEqual({
    url,
    records: 'results',
    paging: cursor('paging.next', 'after'),
  });
  expect(await countOf(proposal.settings)).toBe(rows);
  expect((await propose('incremental', proposal.settings)).proposal).toEqual({
    incremental: { field: 'updatedAt' },
    parameter: { name: 'updatedSince', value: '{{ $pointer }}' },
    tried: ['updatedSince'],
  });
});

test('says when paging is unconfirmed, and starts a list from its top', async () => {
  const { propose } = await assistant();
  const deaf = await fakeApi([{ items: [{ id: 1 }, { id: 2 }], next_cursor: 'abc' }]);
  expect((await propose('list', { url: deaf.url })).proposal).toMatchObject({
    settings: { paging: cursor('next_cursor', 'cursor') },
    isConfirmed: false,
  });
  expect(deaf.requests.length).toBeLessThanOrEqual(7);

  const { url } = await fakeApi(APIS.numberedList.answer);
  const { proposal } = await propose('list', { url, query: { page: 2, kind: 'a' } });
  expect(proposal).toMatchObject({ removed: ['page'], isConfirmed: true });
  expect(proposal.settings).toEqual({
    url,
    query: { kind: 'a' },
    paging: { type: 'page', param: 'page' },
  });
});

test('proposes a parameter for the pointer only if the API heeds it', async () => {
  const { propose, countOf } = await assistant();
  async function proposed(answer, more = {}) {
    const settings = { url: (await fakeApi(answer)).url, ...more };
    const { proposal, failure } = await propose('incremental', settings);
    if (failure) return failure;
    const { incremental, parameter } = proposal;
    const query = parameter && { [parameter.name]: parameter.value };
    expect(await countOf({ ...settings, query, incremental, paging: { type: 'link' } })).not.toBe(
      0,
    );
    return { ...incremental, ...query };
  }

  const { gitHub, oData, slack, stripe } = APIS;
  expect(await proposed(gitHub.answer)).toEqual({ field: 'updated_at', since: '{{ $pointer }}' });
  expect(await proposed(gitHub.answer, { query: { since: changeOf(2) } })).toMatchObject({
    start: changeOf(2),
  });
  expect(await proposed(oData.answer, { records: 'value' })).toEqual({
    field: 'ModifiedOn',
    key: 'ID',
    $filter: 'ModifiedOn ge {{ $pointer }}',
  });
  expect(await proposed(slack.answer, { records: 'members' })).toEqual({
    field: 'updated',
    type: 'unixSeconds',
  });
  expect(await proposed(stripe.answer, { records: 'data' })).toContain('No field');

  const rows = [1, 2, 3, 4, 5].map((id) => ({ id, updated_at: changeOf(id === 1 ? 9 : id) }));
  const byCreation = ({ query: { since = '' } }) => rows.filter(({ id }) => changeOf(id) >= since);
  expect(await proposed(byCreation)).toEqual({ field: 'updated_at' });
});

test('names the cause when there is no list', async () => {
  const { propose } = await assistant();
  const failureOf = async (answer) =>
    (await propose('list', { url: (await fakeApi([answer])).url })).failure;
  expect(await failureOf(respond(401, { error: 'Sign in.' }))).toContain('answered 401');
  expect(await failureOf(respond(200, '<html></html>'))).toContain('HTML');
  expect(await failureOf({ ok: false, error: 'invalid_auth' })).toContain('invalid_auth');
  expect(await failureOf({ score: 3 })).toContain('no list');
  expect((await propose('list', { url: '/items' })).failure).toContain('needs a "connection"');
});

test('sends a POST only if allowed, and a secret only for who may use it', async () => {
  const { server, ask } = await assistant();
  const api = await fakeApi([[]]);
  expect((await ask('list', { url: api.url, method: 'POST' }, { mayPost: false })).status).toBe(
    400,
  );
  expect((await ask('list', { url: api.url, method: 'DELETE' })).status).toBe(400);

  const token = 'a-secret-token';
  const settings = { baseUrl: `${api.url}/v2`, token };
  await server.call('POST', '/api/connections', { name: 'crm', type: 'bearer', settings });
  await server.call('PUT', '/api/connections/crm/grants', {
    grants: [{ role: 'admin', level: 'manage' }],
  });
  const editor = await signedInAs(server, 'editor');
  const asked = { settings: { connection: 'crm', url: '/items' } };
  expect((await editor.call('POST', '/api/flows/sync/proposals/list', asked)).status).toBe(403);
  expect(api.requests).toEqual([]);

  await ask('list', asked.settings);
  expect(api.requests).toMatchObject([
    { target: '/v2/items', headers: { authorization: `Bearer ${token}` } },
  ]);
  expect((await server.call('GET', '/api/audit')).text).not.toContain(token);

  const matches = async (caller, url) =>
    (await caller.call('POST', '/api/connection-matches', { url })).body.matches;
  expect(await matches(server, `${api.url}/v2/items`)).toEqual([{ name: 'crm', url: '/items' }]);
  expect(await matches(server, `${api.url}/v20`)).toEqual([{ name: 'crm', url: `${api.url}/v20` }]);
  expect(await matches(server, 'https://other.example.com/v2/items')).toEqual([]);
  expect(await matches(editor, `${api.url}/v2/items`)).toEqual([]);
});
