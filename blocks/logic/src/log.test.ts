import { through } from '@millrace/testing';
import { expect, test } from 'vitest';

test('it logs a line for each record, and passes the record on', async () => {
  const entries = [];
  const log = { type: 'log', with: { message: 'Got {{ id }}', level: 'warn' } };
  expect(await through(log, [{ id: 1 }], { onLog: (entry) => void entries.push(entry) })).toEqual([
    { id: 1 },
  ]);
  expect(entries).toEqual([{ stage: 'given', block: 'tested', level: 'warn', message: 'Got 1' }]);
});
