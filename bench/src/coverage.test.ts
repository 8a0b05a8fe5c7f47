import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInBlocks } from '@millrace/host/blocks';
import { expect, it } from 'vitest';
import { JOBS } from './jobs.ts';
import { BENCH } from './paths.ts';

/** By block type, why no job times it. */
const EXEMPT = {
  wait: 'It is there to take time.',
  fail: 'It ends the run.',
  respond: '`bench:server` times it behind a webhook.',
  'pointer.list': 'It gives a few rows of the store.',
  'pointer.change': 'It changes a few rows of the store.',
  'hubspot.describe': 'It makes a few calls, whatever the number of records.',
  'salesforce.describe': 'It makes a few calls, whatever the number of records.',
  'marketo.describe': 'It makes a few calls, whatever the number of records.',
  'qlik.reload': 'It waits for the service.',
};

/** With those of its sub-flows. */
function typesIn(flow: string): string[] {
  const { blocks } = JSON.parse(readFileSync(join(BENCH, 'flows', `${flow}.flow.json`), 'utf8'));
  return Object.values(blocks).flatMap(({ type, with: settings }) =>
    type === 'flow.call' ? [type, ...typesIn(settings.flow)] : [type],
  );
}

it('has a job for every block but those that are exempt', () => {
  const timed = new Set(JOBS.flatMap(({ measured }) => typesIn(measured.flow)));
  const untimed = builtInBlocks.map(({ type }) => type).filter((type) => !timed.has(type));
  expect(untimed.sort()).toEqual(Object.keys(EXEMPT).sort());
});
