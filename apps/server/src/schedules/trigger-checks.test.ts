import { given, problemsOf } from '@millrace/testing';
import { expect, it } from 'vitest';

const check = (flow: Record<string, unknown>) => problemsOf({ rows: given([]) }, { flow });

it("reports every trigger's mistakes at once, with the setting and a likely fix", () => {
  const inputs = { region: { required: true }, size: { type: 'integer', default: 1 } };
  const daily = { type: 'schedule', cron: '0 6 * * *', inputs: { region: 'eu' } };
  const triggers = {
    misspelt: { ...daily, catchup: false },
    'every day': daily,
    late: { ...daily, cron: '0 25 * * *' },
    typed: { ...daily, inputs: { regoin: 'eu', size: 'big' } },
    hook: { type: 'webhook' },
    again: { type: 'flow', flow: 'test', inputs: { region: 'inputs.region', sise: '1' } },
  };
  expect(check({ inputs, triggers })).toEqual([
    'setting "triggers.misspelt.catchup": There is no such setting. Did you mean "catchUp"?',
    expect.stringMatching(/^setting "triggers.every day": .* Try "every-day".$/),
    expect.stringContaining('setting "triggers.late.cron": The hour field cannot be "25".'),
    'setting "triggers.typed.inputs": The flow has no input "regoin". Did you mean "region"?',
    'setting "triggers.typed.inputs": The input "region" is required.',
    'setting "triggers.typed.inputs": The input "size" must be a whole number, but is "big".',
    'setting "triggers.hook.inputs": The input "region" is required.',
    expect.stringContaining('setting "triggers.again.flow": A flow cannot follow itself.'),
    'setting "triggers.again.inputs": The flow has no input "sise". Did you mean "size"?',
  ]);
});

it("allows a trigger's formula its own variables and the functions, but no others", () => {
  const inputs = { a: '($id := id; $string($id))', b: '$input.a', c: '$strng(id)' };
  const triggers = { after: { type: 'flow', flow: 'other', inputs } };
  expect(check({ inputs: { a: {}, b: {}, c: {} }, triggers })).toEqual([
    expect.stringContaining('"triggers.after.inputs.b": There is no $input here.'),
    'setting "triggers.after.inputs.c": There is no function $strng. Did you mean $string?',
  ]);
});

it.each([
  [{ email: 'a@example.com\r\nBcc: b@example.com' }, 'to.0.email": Expected one address'],
  [{ email: 'a@example.com, b@example.com' }, 'to.0.email": Expected one address'],
  [{ url: 'ftp://example.com' }, 'to.0.url": Expected a URL'],
  [{ url: 'https://me:secret@example.com' }, 'Keep the password in a connection'],
  [{ url: 'https://example.com', connection: 'ops' }, 'A recipient has one of'],
  [{}, 'A recipient has one of'],
  [{ url: 'https://example.com', path: '/a' }, 'to.0.path": It goes with "connection"'],
])('refuses the recipient %j', (recipient, words) => {
  expect(check({ notices: { to: [recipient] } })).toEqual([expect.stringContaining(words)]);
});
