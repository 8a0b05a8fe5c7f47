import type { Value } from '@millrace/values';
import { describe, expect, test } from 'vitest';
import { withReplacements } from '../text/spelling.ts';
import type { Syntax } from '../text/tokens.ts';
import { trapsIn } from './index.ts';

const RECORDS: Value[] = [
  {
    stage: 'won',
    qty: '12',
    size: 3,
    name: 'Mill',
    address: { city: 'Lyon', 'zip code': '69001' },
    items: [{ sku: 'a', cents: '250' }, { cents: '' }],
    'Order date': '2024-03-05',
    'owner.id': 7,
    'first-name': 'A',
    'size-size': 0,
    'name size': 1,
    2024: 5,
  },
  { qty: '', size: 4, name: null, items: [] },
];
const samples = RECORDS.map((record) => ({ record, variables: { from: { rows: record } } }));

const withSameStart = (name: string, known: Iterable<string>) =>
  [...known].find((each) => each.startsWith(name.slice(0, 3)));

const found = (source: string, syntax: Syntax = 'formula') =>
  trapsIn(source, syntax, samples, withSameStart);

describe('trapsIn', () => {
  test.each([
    ['missingSide', "stage != 'lost'", "$not(stage = 'lost')"],
    [
      'missingSide',
      "size > 1 and 'x' & 'y' != stage ? 1 : 2",
      "size > 1 and $not('x' & 'y' = stage) ? 1 : 2",
    ],
    ['missingSide', "items[sku != 'b']", "items[$not(sku = 'b')]"],
    ['missingSide', "$from.rows.stage != 'x'", "$not($from.rows.stage = 'x')"],
    ['textAndNumber', 'qty = 12', '$asNumber(qty) = 12'],
    ['textAndNumber', 'qty != 12', '$not($asNumber(qty) = 12)'],
    ['textAndNumber', 'size * 2 < qty', 'size * 2 < $asNumber(qty)'],
    ['textAndNumber', "size = '03'", 'size = 3'],
    ['textAndNumber', 'qty in [1, 2]', '$asNumber(qty) in [1, 2]'],
    ['textAndNumber', '$count(items[cents > -1])', '$count(items[$asNumber(cents) > -1])'],
    ['joinedNull', "'Dear ' & name & ','", "'Dear ' & $ifEmpty(name, '') & ','"],
    ['unquotedName', '$length(Order date)', '$length(`Order date`)'],
    ['unquotedName', 'owner.id', '`owner.id`'],
    ['unquotedName', 'first-name', '`first-name`'],
    ['unquotedName', 'name size', '`name size`'],
    ['unquotedName', 'address.zip code', 'address.`zip code`'],
    ['unquotedName', '$.2024', '$.`2024`'],
    ['unknownField', 'addres.city', 'address.city'],
    ['unknownField', 'City', 'address.city'],
    ['unknownField', 'order_date', '`Order date`'],
    ['unknownField', 'items[0].(skus)', 'items[0].(sku)'],
    ['unknownField', '$from.rows.stag', '$from.rows.stage'],
  ])('%s: %s becomes %s', async (kind, source, fixed) => {
    const traps = await found(source);
    expect(traps.map((trap) => trap.kind)).toEqual([kind]);
    const fixes = traps.map((trap) => ({ ...trap, text: trap.fix ?? '' }));
    expect(withReplacements(source, fixes)).toBe(fixed);
    expect(await found(fixed)).toEqual([]);
  });

  test.each([
    ['stage > 1', 'stage, such as "won", is text, which cannot be compared with a number.'],
    ['weight', 'No sample has a field "weight".'],
  ])('%s has no safe fix', async (source, message) => {
    const traps = await found(source);
    expect(traps.map((trap) => [trap.message, trap.fix])).toEqual([[message, undefined]]);
  });

  test.each([
    'size != 3',
    'stage != null',
    "$exists(stage) and stage != 'lost'",
    '$status != 200',
    "size = 'n/a'",
    "name ? 'Dear ' & name : ''",
    "'Order date' /* weight */",
    'size = 2024',
    'size-size',
    '$map(items, function($item) { $item.anything & size })',
    'items^(sku).$string(cents)',
    'items{cents: sku}',
    'items[$$.size = 3]',
    '*[anything]',
    '$ ~> |items|{"a": sku}|',
    '$from.other.anything',
    'size != ',
  ])('%s is left alone', async (source) => {
    expect(await found(source)).toEqual([]);
  });

  test('places a trap in the whole text of a template', async () => {
    const traps = await found('weight {{ size }} {{ City }}', 'template');
    expect(traps).toMatchObject([{ kind: 'unknownField', from: 21, to: 25 }]);
  });

  test('finds nothing where there is no field to go by', async () => {
    const empty = [{ record: {}, variables: {} }];
    expect(await trapsIn('a != 1 and b & c', 'formula', empty, withSameStart)).toEqual([]);
  });
});
