import { expect, test } from 'vitest';
import { type Files, rowOf } from '../harness/rows.ts';
import { Judge, judgeSightings } from './judge.ts';

const live = [1, 2].map((id) => rowOf({ id }));

/** The four outputs after commits with these ids. */
function filesOf(...commits: number[][]): Map<string, string> {
  const csv = (ids: number[]) => `id\n${ids.join('\n')}\n`;
  const all = commits.flat();
  return new Map([
    ['replace/c.json', JSON.stringify(commits.at(-1)?.map((id) => ({ id })))],
    ['merge/c.jsonl', [...new Set(all)].map((id) => `{"id":${id}}\n`).join('')],
    ['append/c.csv', csv(all)],
    ...commits.map((ids, index) => [`per-run/c_${index}.csv`, csv(ids)] as const),
  ]);
}

const verdictOn = (files: Files) => new Judge().judgeFinishedRun(live, files).join('\n');

test('passes each record once, however the commits fall', () => {
  expect(verdictOn(filesOf([1, 2]))).toBe('');
  expect(verdictOn(filesOf([1], [2]))).toBe('');
});

test('names a record that is lost, repeated or unknown, in any output', () => {
  expect(verdictOn(filesOf([1]))).toContain('per-run: lost: 1');
  expect(verdictOn(filesOf([1, 2], [2]))).toContain('per-run: repeated: 1');
  expect(verdictOn(filesOf([1, 2, 3]))).toContain('per-run: should not be there: 1');
  const spoilt = (name: string, text: string) => verdictOn(filesOf([1, 2]).set(name, text));
  expect(spoilt('append/c.csv', 'id\n1\n2\n2\n')).toContain('append: repeated');
  expect(spoilt('merge/c.jsonl', '{"id":1}\n')).toContain('merge: lost');
  expect(spoilt('replace/c.json', '[]')).toContain('replace: lost');
});

test('allows what only a killed run could read, until a full run', () => {
  const judge = new Judge();
  judge.noteUnfinishedRun([rowOf({ id: 3 })]);
  expect(judge.judgeFinishedRun(live, filesOf([3], [1, 2]))).toEqual([]);
  judge.beginFullRun();
  expect(judge.judgeFinishedRun(live, filesOf([3], [1, 2]))).toHaveLength(1);
});

test('lets a reader see a part or a partition only with rows that one commit left', () => {
  const problemsWith = (name: string, text?: string) =>
    judgeSightings([{ name, text }], filesOf([1]), filesOf([1], [2, 3], [4]), true).length;
  expect(problemsWith('replace/0.json', '[{"id":3}]')).toBe(0);
  expect(problemsWith('replace/0.json', '[{"id":3},{"id":4}]')).toBe(1);
  expect(problemsWith('append/0.csv', 'id\n2')).toBe(1);
  expect(problemsWith('merge/c.jsonl')).toBe(1);
});

test('lets a reader see a file only as a commit left it', () => {
  const problemsWith = (name: string, text?: string) =>
    judgeSightings([{ name, text }], filesOf([1]), filesOf([1], [2, 3], [4])).length;
  expect(problemsWith('append/c.csv', 'id\n1\n2\n3\n')).toBe(0);
  expect(problemsWith('append/c.csv', 'id\n1\n2\n')).toBe(1);
  expect(problemsWith('per-run/c_1.csv', 'id\n2\n')).toBe(1);
  expect(problemsWith('replace/c.json', '')).toBe(1);
  expect(problemsWith('merge/c.jsonl')).toBe(1);
});
