import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { hookedFlow, JSON_TYPE, testDoor } from './test-door.ts';

const SECRET = 'a secret: for+tests/only';
const NOW = 1_772_366_400;

async function doorAt(auth: string, secret: string, seconds = NOW) {
  const clock = new FakeClock(new Date(seconds * 1000).toISOString());
  const door = await testDoor({ auth }, { clock });
  await door.useSecret(secret);
  return door;
}

function hmac(key: string, text: string, encoding: 'hex' | 'base64' = 'hex'): string {
  return createHmac('sha256', key).update(text).digest(encoding);
}

describe('a secret', () => {
  const ways = (secret: string) => [
    { headers: { authorization: `Bearer ${secret}` } },
    { headers: { authorization: `basic ${btoa(`anyone:${secret}`)}` } },
    { headers: { 'x-millrace-secret': secret, authorization: 'Bearer for-a-proxy' } },
    { query: `?secret=${encodeURIComponent(secret)}` },
  ];

  test.each([
    [SECRET, 202],
    [`${SECRET}x`, 401],
    [SECRET.slice(0, -1), 401],
    ['', 401],
  ])('of "%s" gets %i in each way of sending it', async (secret, status) => {
    const { post } = await doorAt('secret', SECRET);
    for (const { headers, query = '' } of ways(secret)) {
      expect((await post({ headers }, `/hooks/shop${query}`)).status).toBe(status);
    }
  });

  test('is the default, is checked before the body, and admits no one until there is one', async () => {
    const { post, calls } = await testDoor({});
    for (const headers of [JSON_TYPE, { authorization: 'Bearer undefined' }]) {
      expect((await post({ headers, body: '{' })).status).toBe(401);
    }
    expect(calls).toEqual([]);
  });
});

describe('published examples', () => {
  test("GitHub's", async () => {
    const { post, calls } = await doorAt('github', "It's a Secret to Everybody");
    const signature = '757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17';
    const headers = { 'x-hub-signature-256': `sha256=${signature}`, 'x-github-delivery': 'd1' };
    expect((await post({ headers, body: 'Hello, World!' })).status).toBe(202);
    expect((await post({ headers, body: 'Hello, World?' })).status).toBe(401);
    expect(calls.map((call) => call.eventId)).toEqual(['d1']);
  });

  test("Slack's", async () => {
    const { post, lastRecord } = await doorAt(
      'slack',
      '8f742231b10e8888abcd99yyyzzz85a5',
      1531420618,
    );
    const headers = {
      'content-type': 'application/x-www-form-urlencoded',
      'x-slack-request-timestamp': '1531420618',
      'x-slack-signature': 'v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503',
    };
    const body =
      'token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c';
    expect((await post({ headers, body })).status).toBe(202);
    expect(lastRecord().body.command).toBe('/webhook-collect');
  });

  test("Standard Webhooks'", async () => {
    const secret = 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw';
    const { post, calls } = await doorAt('standard', secret, 1614265330);
    const headers = {
      'webhook-id': 'msg_p5jXN8AQM9LWM0D4loKWxJek',
      'webhook-timestamp': '1614265330',
      'webhook-signature': 'v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=',
    };
    const body = '{"test": 2432232314}';
    expect((await post({ headers, body })).status).toBe(202);
    expect((await post({ headers: { ...headers, 'webhook-id': 'x' }, body })).status).toBe(401);
    expect(calls.map((call) => call.eventId)).toEqual([headers['webhook-id']]);
  });
});

const KEY = 'sixteen-or-more-bytes';
const BODY = '{"id":"evt_1","event_id":"Ev1"}';

const stripe = (time: number | string, key = KEY) => ({
  'stripe-signature': `t=${time},v1=${hmac('old', 'x')},v1=${hmac(key, `${time}.${BODY}`)},v0=00`,
});
const slack = (time: number | string, key = KEY, body = BODY) => ({
  'x-slack-request-timestamp': time,
  'x-slack-signature': `v0=${hmac(key, `v0:${time}:${body}`)}`,
});
const standard = (time: number | string, key = KEY) => ({
  'webhook-id': 'msg_1',
  'webhook-timestamp': time,
  'webhook-signature': `v1a,AAAA v1,AAAA v1,${hmac(key, `msg_1.${time}.${BODY}`, 'base64')}`,
});

test.each([
  { auth: 'stripe', secret: KEY, sign: stripe, eventId: 'evt_1' },
  { auth: 'slack', secret: KEY, sign: slack, eventId: 'Ev1' },
  { auth: 'standard', secret: `whsec_${btoa(KEY)}`, sign: standard, eventId: 'msg_1' },
])('$auth allows five minutes each way', async ({ auth, secret, sign, eventId }) => {
  const { post, calls } = await doorAt(auth, secret);
  const send = (headers: object) => post({ headers: { ...JSON_TYPE, ...headers }, body: BODY });
  for (const time of [NOW - 301, NOW + 301, 'soon', '']) {
    expect(await send(sign(time))).toMatchObject({
      status: 401,
      body: { reason: 'bad-timestamp' },
    });
  }
  expect((await send(sign(NOW, 'another key'))).body.reason).toBe('wrong-credentials');
  expect((await send({ authorization: `Bearer ${secret}` })).body.reason).toBe('no-credentials');
  for (const time of [NOW - 300, NOW + 300]) expect((await send(sign(time))).status).toBe(202);
  expect(calls.map((call) => call.eventId)).toEqual([eventId, eventId]);
});

test("Stripe's v0 signature does not count", async () => {
  const { post } = await doorAt('stripe', KEY);
  const headers = { 'stripe-signature': `t=${NOW},v0=${hmac(KEY, `${NOW}.${BODY}`)}` };
  expect((await post({ headers, body: BODY })).status).toBe(401);
});

test('a secret from another scheme that is not base64 is no empty key', async () => {
  const { server, post } = await doorAt('github', '!'.repeat(20));
  await server.publish('shop', hookedFlow({ order: { auth: 'standard' } }));
  expect((await post({ headers: standard(NOW, ''), body: BODY })).status).toBe(401);
});

test("Slack's challenge is answered only if it is signed, and starts nothing", async () => {
  const { post, calls } = await doorAt('slack', KEY);
  const body = '{"type":"url_verification","challenge":"c1"}';
  const send = (key: string) => post({ headers: { ...JSON_TYPE, ...slack(NOW, key, body) }, body });
  expect(await send(KEY)).toMatchObject({ status: 200, body: { challenge: 'c1' } });
  expect((await send('another key')).status).toBe(401);
  expect(calls).toEqual([]);
});
