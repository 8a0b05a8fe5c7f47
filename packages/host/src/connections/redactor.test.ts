import { excerpt } from '@millrace/kit';
import { expect, it } from 'vitest';
import { Redactor } from './redactor.ts';

const SECRET = 'zq9/"é +&\\k\n(end)';

function redact(text: string, ...secrets: string[]): string {
  const redactor = new Redactor();
  for (const secret of secrets) redactor.add(secret);
  return redactor.redact(text);
}

it.each([
  ['as it is', SECRET],
  ['in a path', encodeURIComponent(SECRET)],
  ['in a form', new URLSearchParams({ key: SECRET }).toString().slice(4)],
  ['in a link inside a link', encodeURIComponent(encodeURIComponent(SECRET))],
  ['in JSON', JSON.stringify(SECRET).slice(1, -1)],
  ['in JSON inside JSON', JSON.stringify(JSON.stringify(SECRET).slice(1, -1)).slice(1, -1)],
  ['in JSON with slashes and accents escaped', 'zq9\\/\\"\\u00e9 +&\\\\k\\n(end)'],
  ['in base64url', Buffer.from(SECRET).toString('base64url')],
])('masks a secret %s', (_, form) => {
  expect(redact(`<${form}> <${form}>`, SECRET)).toBe('<***> <***>');
});

it('masks the whole of a secret that starts with another', () => {
  expect(redact('password-and-more', 'password', 'password-and-more')).toBe('***');
});

it('masks a secret that an excerpt has cut', () => {
  expect(redact(`Found ${excerpt({ a: SECRET }, 14)}. Wait…`, SECRET)).toBe(
    'Found {"a":"***…. Wait…',
  );
});

it('masks a short secret only as a word, and a dummy one not at all', () => {
  expect(redact('pass, passing, a%20pass, x', 'pass', 'x')).toBe('***, passing, a%20***, x');
});
