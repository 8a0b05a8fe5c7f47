import { describe, expect, test } from 'vitest';
import { readPaste } from './read-paste.ts';

const API = 'https://api.example.com';
const SECRET = 'sk_0123456789';

test.for([
  [
    `${API}/items?limit=50&code=007&tag=a&tag=b+c#top`,
    { query: { limit: 50, code: '007', tag: ['a', 'b c'] } },
  ],
  ['  api.example.com/items\n', {}],
  [`$ curl -sSL --compressed --url ${API}/items -o out.json | jq .`, {}],
  [`curl ${API}/items?a=1&b=2 > out.json`, { query: { a: 1, b: 2 } }],
  [`curl "${API}/items?$top=5&\\$skip=1"`, { query: { $top: 5, $skip: 1 } }],
  [`curl -G ${API}/items -d a=1 --data-urlencode 'q=x & y'`, { query: { a: 1, q: 'x & y' } }],
  [
    `curl -XPUT ${API}/items \\\r\n  -H 'X-Version: 2' # why`,
    { method: 'PUT', headers: { 'X-Version': '2' } },
  ],
  [`curl ${API}/items \\  -H 'X-Version: 2' \\`, { headers: { 'X-Version': '2' } }],
  [`curl ${API}/items --json '{"a":[1]}'`, { method: 'POST', body: { a: [1] } }],
  [
    `curl ${API}/items --data-raw $'{"a":"it\\'s \\u00e9\\\\n"}'`,
    { method: 'POST', body: { a: "it's é\n" } },
  ],
  [
    `curl ${API}/items -d a=1 -d 'b=x%20y'`,
    { method: 'POST', body: { a: 1, b: 'x y' }, bodyFormat: 'form' },
  ],
  [
    `curl ${API}/items -H 'Content-Type: text/xml' -d '<a>1</a>'`,
    { method: 'POST', body: '<a>1</a>', headers: { 'Content-Type': 'text/xml' } },
  ],
  [`curl.exe "${API}/items" -d "{\\"a\\":1}"`, { method: 'POST', body: { a: 1 } }],
  [
    `curl ^"${API}/items?a=1^&b=x^%^20y^" ^\r\n  --data-raw ^"^{^\\^"a^\\^":^\\^"1 ^> 0^\\^"^}^"`,
    { method: 'POST', query: { a: 1, b: 'x y' }, body: { a: '1 > 0' } },
  ],
  [
    `curl "${API}/items?a=1&b=^" ^\n -d "{""a"":1}"`,
    { method: 'POST', query: { a: 1, b: '^' }, body: { a: 1 } },
  ],
])('reads %j', ([text, settings]) => {
  const paste = readPaste(text);
  expect(paste.settings).toEqual({ url: `${API}/items`, ...settings });
  expect(paste).toMatchObject({ secret: undefined, notes: [] });
});

test("drops a browser's own headers, and keeps the API's", () => {
  const headers = [
    'accept: application/json, text/plain, */*',
    'accept-language: en-GB',
    'if-none-match: W/"1"',
    'referer: https://app.example.com/',
    'sec-ch-ua: "Chromium";v="130"',
    'user-agent: Mozilla/5.0 (X11)',
    'x-tenant: north',
  ];
  const command = `curl '${API}/items' ${headers.map((header) => `\\\n  -H '${header}'`).join(' ')}`;
  expect(readPaste(command).settings.headers).toEqual({ 'x-tenant': 'north' });
});

describe('secrets', () => {
  test.for([
    [`-H 'Authorization: Bearer ${SECRET}'`, 'bearer', { token: SECRET }],
    [`--oauth2-bearer ${SECRET}`, 'bearer', { token: SECRET }],
    [
      `-H 'authorization: Basic ${btoa(`me:${SECRET}:`)}'`,
      'basic',
      { username: 'me', password: `${SECRET}:` },
    ],
    [`-u ${SECRET}:`, 'basic', { username: SECRET, password: '' }],
    [
      `-H 'Authorization: Token ${SECRET}'`,
      'api-key',
      { header: 'Authorization', scheme: 'Token', key: SECRET },
    ],
    [
      `-H 'X-Shopify-Access-Token: ${SECRET}'`,
      'api-key',
      { header: 'X-Shopify-Access-Token', key: SECRET },
    ],
    [`-H 'apikey: ${SECRET}'`, 'api-key', { header: 'apikey', key: SECRET }],
    [`-b 'a=1; sid=${SECRET}'`, 'api-key', { header: 'Cookie', key: `a=1;sid=${SECRET}` }],
    [`-G -d hapikey=${SECRET}`, 'api-key', { query: 'hapikey', key: SECRET }],
  ])('%s becomes a connection', ([option, type, settings]) => {
    const paste = readPaste(`curl ${API}/items ${option}`);
    expect(paste.secret?.connection).toEqual({ type, settings: { baseUrl: API, ...settings } });
    expect(paste.settings).toEqual({ url: `${API}/items` });
  });

  test('a login in the URL is decoded', () => {
    const paste = readPaste('https://me:p%40s+s@api.example.com/items');
    expect(paste.secret?.connection.settings).toMatchObject({ username: 'me', password: 'p@s+s' });
    expect(paste.settings).toEqual({ url: `${API}/items` });
  });

  test("a chat service's webhook address is itself the secret", () => {
    const url = `https://hooks.slack.com/services/${SECRET}`;
    const paste = readPaste(`curl ${url} --json '{"text":"Hi"}'`);
    expect(paste.secret?.connection).toEqual({ type: 'secret-url', settings: { url } });
    expect(paste.settings.url).toBe('https://hooks.slack.com/');
  });

  test('of several, the credential is kept and the rest are named, but never written', () => {
    const { secret, settings, notes } = readPaste(
      `curl '${API}/items?key=${SECRET}1' -b sid=${SECRET}2 -H 'Authorization: Bearer ${SECRET}3' --json '{"q":"a","auth":{"password":"${SECRET}4"}}'`,
    );
    expect(secret?.connection.settings.token).toBe(`${SECRET}3`);
    expect(notes.join()).toMatch(/“key”.*Cookie.*“password”/);
    expect(JSON.stringify([settings, notes])).not.toContain(SECRET);
  });

  test('cursors and ordinary keys are not taken for one', () => {
    const query = { pageToken: 'a', next_token: 'b', sort_key: 'c', author: 'd', keyword: 'e' };
    const paste = readPaste(`curl '${API}?${new URLSearchParams(query)}' -H 'Idempotency-Key: f'`);
    expect(paste.secret).toBeUndefined();
    expect(paste.settings).toMatchObject({ query, headers: { 'Idempotency-Key': 'f' } });
  });
});

test.for([
  [`curl ${API} -d @body.json`, '@body.json reads a file'],
  [`curl ${API} --data-urlencode q@text.txt`, '@text.txt reads a file'],
  [`curl ${API} -b jar.txt`, 'jar.txt reads a file'],
  [`curl ${API} -F a=1`, 'multipart'],
  [`curl ${API} -H "Authorization: Bearer $TOKEN"`, '$TOKEN stands for a value'],
  [`curl ${API} -H "Authorization: Bearer %API_TOKEN%"`, '%API_TOKEN% stands for a value'],
  [`curl ${API} -H 'Authorization: Bearer <token>'`, '<token> stands for a value'],
  [`curl ${API} -H 'X-API-Key: YOUR_API_KEY'`, 'YOUR_API_KEY stands for a value'],
  [`curl ${API}/$(whoami)`, 'runs another command'],
  [`${API}/{{id}}`, '{{id}} stands for a value'],
  [`${API}?q=%7B%7Bid%7D%7D`, '{{id}} stands for a value'],
  [`curl ${API} -d '<login><password>a</password></login>'`, 'seems to hold a secret'],
  [`curl ${API} -d '{"a":}'`, 'is not valid'],
  [`curl '${API}`, 'quote is never closed'],
  [`curl ${API} -H`, '--header has no value'],
  [`curl ${API} ${API}/other`, 'more than one URL'],
  ['curl -s', 'no URL'],
  ['file:///etc/hosts', 'starts with https://'],
  ['hello there', 'starts with https://'],
])('explains %j', ([text, message]) => {
  expect(() => readPaste(text)).toThrow(message);
});
