import { openTestStore } from '@millrace/testing';
import { expect, test } from 'vitest';
import { FakeClock } from '../test-clock.ts';
import { hashPassword } from './passwords.ts';
import { networkOf, Throttle } from './throttle.ts';

const clock = new FakeClock('2026-01-01T00:00:00Z');
const newThrottle = async () => new Throttle((await openTestStore()).database, clock);
const wrong = async () => false;
const right = async () => true;

const from = (address: string, username = 'ada') => ({ username, address });

test('an address is limited across accounts, and an account across addresses', async () => {
  const throttle = await newThrottle();
  for (let n = 0; n < 30; n++) await throttle.guess(from(`2001:db8::${n}`, `user${n}`), wrong);
  await expect(throttle.guess(from('2001:db8::ff'), right)).rejects.toThrow('15 min');
  for (let n = 0; n < 50; n++) await throttle.guess(from(`192.0.2.${n}`, 'bob'), wrong);
  await expect(throttle.guess(from('192.0.2.99', 'bob'), right)).rejects.toThrow('Too many');
  expect(await throttle.guess(from('192.0.2.99'), right)).toBe(true);
});

test("one address's guesses lock an account for that address alone", async () => {
  const throttle = await newThrottle();
  for (let n = 0; n < 10; n++) await throttle.guess(from('192.0.2.1'), wrong);
  await expect(throttle.guess(from('192.0.2.1'), right)).rejects.toThrow('Too many');
  expect(await throttle.guess(from('192.0.2.2'), right)).toBe(true);
});

test('a known browser has a limit of its own', async () => {
  const throttle = await newThrottle();
  const known = { ...from('192.0.2.1'), browser: 'laptop' };
  for (let n = 0; n < 50; n++) await throttle.guess(from(`192.0.2.${n % 5}`), wrong);
  for (let n = 0; n < 10; n++) expect(await throttle.guess(known, wrong)).toBe(false);
  await expect(throttle.guess(known, right)).rejects.toThrow('Too many');
});

test('right passwords are not counted', async () => {
  const throttle = await newThrottle();
  for (let n = 0; n < 60; n++) expect(await throttle.guess(from('192.0.2.1'), right)).toBe(true);
});

test.each([
  ['2001:db8:1:2:3:4:5:6', '2001:db8:1:2'],
  ['2001:DB8::1:2:3:4:5', '2001:db8:0:1'],
  ['::1', '0:0:0:0'],
  ['::ffff:192.0.2.1', '::ffff:192.0.2.1'],
])('%s counts as %s', (address, network) => expect(networkOf(address)).toBe(network));

test('of guesses that come together, only as many as the limit are checked', async () => {
  const throttle = await newThrottle();
  const guesses = Array.from({ length: 15 }, () => throttle.guess(from('192.0.2.1'), wrong));
  const results = await Promise.allSettled(guesses);
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(10);
});

test('hashes beyond the queue are refused', async () => {
  const results = await Promise.allSettled(Array.from({ length: 36 }, () => hashPassword('a')));
  expect(results.filter(({ reason }) => reason?.status === 503)).toHaveLength(2);
});
