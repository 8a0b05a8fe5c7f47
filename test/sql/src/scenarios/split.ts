import { stringifyJson, type Value } from '@millrace/kit';
import { temporaryFolder } from '@millrace/testing';
import { expect, it } from 'vitest';
import type { Lab } from '../lab.ts';

const sorted = (rows: Value[]) => rows.map((row) => stringifyJson(row)).sort();

export function splitScenarios(lab: Lab): void {
  it('gives each row once: at a cut, outside the bounds, or with no key', async () => {
    const base = 2n ** 62n;
    const keys = Array.from({ length: 14 }, (_, at) => `(${base + BigInt(at)})`);
    const table = await lab.table('id BIGINT NULL', [...keys, '(-5)', '(NULL)'].join(', '));
    const sql = `SELECT id FROM ${table}`;
    const split = { field: 'id', from: `${base + 2n}`, to: `${base + 11n}`, parts: 3 };
    expect(sorted(await lab.select(sql, { split }))).toEqual(sorted(await lab.select(sql)));
  });

  it.each([
    { field: 'id', from: 1, to: 4 },
    { field: 'changed', from: '2024-01-01', to: '2024-01-05' },
  ])('follows a time while it splits by $field', async (split) => {
    const rowOf = (id: number) => `(${id}, '2024-01-0${id}T00:00:00Z')`;
    const table = await lab.table('id INT, changed VARCHAR(30)', [1, 2, 3].map(rowOf).join(', '));
    const settings = { split, incremental: { field: 'changed' } };
    const home = temporaryFolder();
    const sync = () => lab.select(`SELECT id, changed FROM ${table}`, settings, { home });

    expect(await sync()).toMatchObject([{ id: 1 }, { id: 2 }, { id: 3 }]);
    await lab.running.run(`INSERT INTO ${table} VALUES ${rowOf(4)}`);
    expect(await sync()).toMatchObject([{ id: 4 }]);
  });
}
