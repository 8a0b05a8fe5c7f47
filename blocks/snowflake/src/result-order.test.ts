import { expect, it } from 'vitest';
import { orderOf } from './result-order.ts';

const COLUMNS = ['ID', 'a, "b"', 'TWICE', 'TWICE'];

it.each([
  ['SELECT * FROM t WHERE id = ?', []],
  ["SELECT RANK() OVER (ORDER BY x), 'ORDER BY y' FROM (SELECT * FROM t ORDER BY z)", []],
  ['SELECT * FROM t order by id desc nulls last, 3 LIMIT 5', ['1 DESC NULLS LAST', '3']],
  ['SELECT * FROM t ORDER BY "a, ""b""" -- , x', ['2']],
  ['(SELECT * FROM t ORDER BY id)', ['1']],
  ['WITH u AS (SELECT 1) SELECT DISTINCT t.id, x FROM t, u ORDER BY t.id', ['1']],
  ['SELECT t.id, x FROM t, u ORDER BY u.id', undefined],
  ['SELECT * FROM t ORDER BY id, unselected', undefined],
  ['SELECT * FROM t ORDER BY ABS(id)', undefined],
  ['SELECT * FROM t ORDER BY id + 1', undefined],
  ['SELECT * FROM t ORDER BY twice', undefined],
])('%s is in the order %j', (sql, expected) => {
  const keys = orderOf(sql, COLUMNS)?.map(({ position, direction }) => position + direction);
  expect(keys).toEqual(expected);
});
