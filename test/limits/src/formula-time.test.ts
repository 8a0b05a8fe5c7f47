import { expect, test } from 'vitest';
import { refusalNaming, runCapped } from './capped.ts';

const formula = (text: string) => ({ type: 'map', with: { fields: { result: text } } });
const code = (body: string) => ({ type: 'code', with: { code: `function each() { ${body} }` } });
const LONG_NEAR_MISS = `${'a'.repeat(60)}!`;

test.each([
  ['a formula that calls itself', formula('($again := function($n) { $again($n) }; $again(1))')],
  [
    'loops in a formula',
    formula('$sum([1..9999].$sum([1..999].$count($split($pad("", 999), ""))))'),
  ],
  ['a pattern in a formula', formula(`$contains('${LONG_NEAR_MISS}', /^(a+)+$/)`)],
  ['a loop in code', code('for (;;) {}')],
  ['code that catches being stopped', code('for (;;) try { for (;;) {} } catch {}')],
  ['a pattern in code', code(`return /^(a+)+$/.test('${LONG_NEAR_MISS}');`)],
  [
    'loops in a template',
    {
      type: 'template',
      with: {
        into: 'text',
        template: `${'{% for n in range(9999) %}'.repeat(3)}${'{% endfor %}'.repeat(3)}`,
      },
    },
  ],
])('%s is stopped', async (_, slow) => {
  const blocks = { slow, shown: { type: 'output', from: 'slow' } };
  expect(await runCapped({ blocks, limits: { formulaSeconds: 0.5 } })).toEqual(
    refusalNaming('limits.formulaSeconds'),
  );
});
