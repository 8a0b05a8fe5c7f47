import { httpBlocks as blocks } from '@millrace/blocks-http';
import type { Value } from '@millrace/kit';
import { type Answer, fakeApi, respond, type SeenRequest } from '@millrace/kit/fake-api';
import { openStore } from '@millrace/store';
import { given, output, runBlocks, type TestOptions, temporaryFolder } from '@millrace/testing';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openConnections } from './open.ts';

afterEach(() => vi.useRealTimers());

interface Call extends TestOptions {
  type?: string;
  records?: Value[];
  with?: object;
}

/** Runs one block with the connection "crm", given by the environment. */
async function call(
  connection: object,
  { type = 'http.request', records = [{}], ...options }: Call = {},
) {
  const store = await openStore(options.home ?? temporaryFolder());
  const connections = openConnections(store, {
    MILLRACE_CONNECTION_CRM: JSON.stringify(connection),
  });
  const settings = {
    connection: 'crm',
    url: '/items',
    retry: { delaySeconds: 0 },
    ...options.with,
  };
  const flow = {
    given: given(records),
    called: { type, from: 'given', with: settings },
    shown: output('called'),
  };
  try {
    const { output, error, status } = await runBlocks(flow, { ...options, blocks, connections });
    return { output, error: error?.message, status };
  } finally {
    void connections.close();
    await store.close();
  }
}

describe('fixed credentials', () => {
  it.each([
    [{ type: 'api-key', key: 'k3y' }, { headers: { 'x-api-key': 'k3y' } }],
    [
      { type: 'api-key', key: 'k3y', header: 'Authorization', scheme: 'Token' },
      { headers: { authorization: 'Token k3y' } },
    ],
    [{ type: 'api-key', key: 'k&y', query: 'key' }, { target: '/v2/items?key=k%26y' }],
    [
      { type: 'basic', username: 'test', password: '123£' },
      { headers: { authorization: 'Basic dGVzdDoxMjPCow==' } },
    ],
    [
      { type: 'bearer', token: 't0ken' },
      { target: '/v2/items', headers: { authorization: 'Bearer t0ken' } },
    ],
  ])('%j are sent as %j', async (connection, sent) => {
    const api = await fakeApi([{}]);
    await call({ ...connection, baseUrl: `${api.url}/v2/` });
    expect(api.requests).toMatchObject([sent]);
  });

  it('keep a leading value inside the base URL', async () => {
    const api = await fakeApi([{}]);
    const connection = { type: 'bearer', token: 't0ken', baseUrl: `${api.url}/v2` };
    await call(connection, { records: ['../admin', `${api.url}/whole`], with: { url: '{{ $ }}' } });
    expect(api.requests.map(({ target }) => target)).toEqual(['/v2/..%2Fadmin', '/whole']);
  });
});

describe('another origin', () => {
  const key = 'secret-key';
  const keyAt = (baseUrl: string) => ({ type: 'api-key', key, query: 'key', baseUrl });

  it('is refused, even if the block trusts it, until the connection lists it', async () => {
    const [api, other] = [await fakeApi([{}]), await fakeApi([{}])];
    const settings = { url: other.url, trustedOrigins: [other.url] };
    expect((await call(keyAt(api.url), { with: settings })).error).toContain('is only for');
    expect((await call(keyAt(api.url), { with: { proxy: other.url } })).error).toContain(
      'would see',
    );
    expect(other.requests).toEqual([]);
    await call({ ...keyAt(api.url), otherOrigins: [other.url] }, { with: settings });
    expect(other.requests).toMatchObject([{ query: { key } }]);
  });

  describe.each([false, true])('that the block trusts (%s)', (isTrusted) => {
    it.each([
      ['/file', 1, 1],
      [`/file?key=${key}`, 0, 1],
      [`/file?token=${key}`, 0, 0],
      [`/${key}`, 0, 0],
    ])('never gets the key by a redirect or a next link to %s', async (path, redirects, links) => {
      const other = await fakeApi([{ results: [] }]);
      const api = await fakeApi([
        respond(302, '', { location: other.url + path }),
        { results: [1], next: other.url + path },
      ]);
      const trustedOrigins = isTrusted ? [other.url] : [];
      await call(keyAt(api.url), { with: { trustedOrigins } });
      expect(other.requests).toHaveLength(redirects);
      const paging = { type: 'url', next: 'next', keepQuery: true };
      await call(keyAt(api.url), {
        type: 'http.list',
        with: { records: 'results', paging, trustedOrigins },
      });
      expect(other.requests).toHaveLength(redirects + links);
      expect(JSON.stringify(other.requests)).not.toContain(key);
    });
  });
});

/** A service whose refresh tokens work once, and whose newest access token is the only good one. */
async function oauthService(answer?: (isValid: boolean, request: SeenRequest) => Answer) {
  const state = { generation: 0, isExpired: false, isDown: false, hold: Promise.resolve() };
  const grants: Record<string, string>[] = [];
  const api = await fakeApi((request) => {
    if (request.target !== '/token') {
      const isValid =
        !state.isExpired && request.headers.authorization === `Bearer access-${state.generation}`;
      return answer?.(isValid, request) ?? (isValid ? { results: [1] } : respond(401));
    }
    const form = Object.fromEntries(new URLSearchParams(request.body));
    grants.push(form);
    const isSpent = form.refresh_token && form.refresh_token !== `refresh-${state.generation}`;
    if (state.isDown || isSpent)
      return respond(400, { error: 'invalid_grant', error_description: form.refresh_token ?? '' });
    state.isExpired = false;
    const generation = ++state.generation;
    const grant = {
      access_token: `access-${generation}`,
      refresh_token: `refresh-${generation}`,
      expires_in: '3600',
    };
    return (response) => void state.hold.then(() => respond(200, grant)(response));
  });
  const client = {
    baseUrl: api.url,
    tokenUrl: `${api.url}/token`,
    clientId: 'app',
    clientSecret: 'client secret',
  };
  const connection = { type: 'oauth2-refresh', ...client, refreshToken: 'refresh-0' };
  const spent = () => grants.map((form) => form.refresh_token);
  return { ...api, state, grants, spent, client, connection, home: temporaryFolder() };
}

describe('tokens', () => {
  const twenty = { records: Array.from({ length: 20 }, () => ({})), with: { concurrency: 20 } };

  it('are refreshed once for 20 requests in each of two runs', async () => {
    const { connection, state, spent, home } = await oauthService();
    await call(connection, { home });
    state.isExpired = true;
    const runs = await Promise.all(
      [1, 2].map((n) =>
        call(connection, {
          home,
          ...twenty,
          inputs: { n },
          flow: { inputs: { n: { type: 'number' } } },
        }),
      ),
    );
    expect(runs.map(({ output }) => output.length)).toEqual([20, 20]);
    expect(spent()).toEqual(['refresh-0', 'refresh-1']);
  });

  it('are not used until they are saved', async () => {
    const { connection, home, requests } = await oauthService();
    const store = await openStore(home);
    onTestFinished(() => store.close());
    const refusal = `create trigger full_disk before update on connection_kept
      when new.sealed is not null begin select raise(fail, 'The disk is full'); end`;
    await store.database.executeQuery({ sql: refusal, parameters: [], query: { kind: 'RawNode' } });
    expect((await call(connection, { home })).error).toContain('The disk is full');
    expect(requests.map(({ target }) => target)).toEqual(['/token']);
  });

  it('stay stored after a failed refresh, which says what to do', async () => {
    const { connection, state, spent, home } = await oauthService();
    await call(connection, { home });
    Object.assign(state, { isExpired: true, isDown: true });
    const { error } = await call(connection, { home, ...twenty });
    expect(error).toMatch(/400 \(invalid_grant: \*\*\*\).*was kept.*a new "refreshToken"/);
    state.isDown = false;
    expect((await call(connection, { home })).status).toBe('succeeded');
    expect(spent()).toEqual(['refresh-0', 'refresh-1', 'refresh-1']);
  });

  it('are refreshed when a 200 says that they have expired, and never give an empty page', async () => {
    let isStuck = false;
    const { connection, state, home } = await oauthService((isValid) =>
      isValid && !isStuck ? { results: [1] } : { results: [], code: 602 },
    );
    const signalled = { ...connection, expiredWhen: 'code = 602' };
    const list = { home, type: 'http.list', with: { records: 'results' } };
    await call(signalled, list);
    state.isExpired = true;
    expect((await call(signalled, list)).output).toEqual([1]);
    state.isExpired = true;
    expect((await call(signalled, { home, with: { replyFormat: 'text' } })).output).toEqual([
      '{"results":[1]}',
    ]);
    isStuck = true;
    expect((await call(signalled, list)).error).toContain('has just renewed it');
  });

  it.each([3400, 3600])(
    'that live an hour are replaced when %i s pass in a run',
    async (seconds) => {
      vi.useFakeTimers({ toFake: ['Date'] });
      let calls = 0;
      const { client, requests } = await oauthService(() => {
        if (++calls === 2) vi.setSystemTime(Date.now() + seconds * 1000);
        return {};
      });
      await call({ type: 'oauth2-client', ...client }, { records: [1, 2, 3] });
      const sent = requests
        .filter(({ target }) => target === '/items')
        .map(({ headers }) => headers.authorization);
      expect(sent).toEqual(['Bearer access-1', 'Bearer access-1', 'Bearer access-2']);
    },
  );

  it('are saved though the run is cancelled while they are on their way', async () => {
    const { connection, state, spent, home } = await oauthService();
    const cancel = new AbortController();
    let release = () => {};
    state.hold = new Promise((resolve) => {
      release = resolve;
    });
    const cancelled = call(connection, { home, signal: cancel.signal });
    await vi.waitUntil(() => spent().length === 1, 30_000);
    cancel.abort();
    const store = await openStore(home);
    const runs = () => store.database.selectFrom('runs').select('status').execute();
    await vi.waitUntil(async () => (await runs())[0]?.status === 'cancelled', 30_000);
    await store.close();
    release();
    await cancelled;
    expect((await call(connection, { home })).status).toBe('succeeded');
    expect(spent()).toEqual(['refresh-0']);
  });

  it('outlive a change of other settings, but not a new refresh token', async () => {
    const { connection, state, spent, home } = await oauthService();
    await call(connection, { home });
    await call({ ...connection, clientSecret: 'changed', scope: 'more' }, { home });
    state.generation = 7;
    await call({ ...connection, refreshToken: 'refresh-7' }, { home });
    expect(spent()).toEqual(['refresh-0', 'refresh-1', 'refresh-7']);
  });

  it("are asked for with the client's secret in the header, and then in the form", async () => {
    const api = await fakeApi([
      respond(401, { error: 'invalid_client' }),
      { access_token: 'a' },
      {},
    ]);
    const client = {
      clientId: 'a:b',
      clientSecret: 'c+d',
      scope: 'read',
      tokenFields: { audience: 'crm' },
    };
    await call({ type: 'oauth2-client', baseUrl: api.url, tokenUrl: api.url, ...client });
    const form = 'audience=crm&grant_type=client_credentials&scope=read';
    expect(api.requests.map(({ headers, body }) => [headers.authorization, body])).toEqual([
      [`Basic ${btoa('a%3Ab:c%2Bd')}`, form],
      [undefined, `${form}&client_id=a%3Ab&client_secret=c%2Bd`],
      ['Bearer a', ''],
    ]);
  });
});
