import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@millrace/testing';
import { expect, it } from 'vitest';
import { checkSameBytes, compare } from './compare.ts';
import { JOBS } from './jobs.ts';
import { measureProcess, summarize } from './measure.ts';
import { SCALES, sizesOf } from './sizes.ts';
import { judge } from './verdict.ts';

const took = (seconds: number, peakMegabytes = 50) => ({
  seconds,
  cpuSeconds: seconds * 2,
  peakMegabytes,
});

it('takes the median time and the highest peak', () => {
  expect(summarize([took(10), took(1, 90), took(2)])).toEqual(took(2, 90));
  expect(summarize([took(10), took(1), took(2), took(3)])).toEqual(took(2.5));
});

it('gives each job three sizes, unless it caps them', () => {
  expect(sizesOf({ sizes: [5000] }, SCALES)).toEqual([100, 5000, 50_000]);
  expect(sizesOf({ sizes: [5000, 8000] }, ['large', 7])).toEqual([8000, 7]);
  expect(sizesOf({ sizes: [1, 1] }, SCALES)).toEqual([1]);
});

const JOB = { sizes: [1000], baseline: { script: 'any' }, target: { megabytes: 200 } };
const row = (flow: object, changes = {}) => ({
  job: JOB,
  size: 1000,
  via: 'cli',
  flow,
  baseline: took(1),
  ...changes,
});

it('names the targets that were missed', () => {
  const missed = (target: object, flow: object, changes = {}) =>
    judge([row(flow, { job: { ...JOB, target: { ...JOB.target, ...target } }, ...changes })])[0]
      .missed;
  expect(missed({ ratio: 1.3 }, took(1.3))).toEqual([]);
  expect(missed({ ratio: 1.3 }, took(1.4, 201))).toEqual(['time', 'memory']);
  expect(missed({ seconds: 0.25 }, took(0.3), { size: 1 })).toEqual(['time']);
  expect(missed({}, took(2, 200))).toEqual([]);
  expect(missed({}, took(2.1, 201))).toEqual(['time', 'memory']);
  expect(missed({}, took(2.25), { size: 100 })).toEqual([]);
  expect(missed({}, took(2.26), { size: 100 })).toEqual(['time']);
  expect(missed({}, took(1, 320), { via: 'server' })).toEqual([]);
  expect(missed({}, took(1, 321), { via: 'server' })).toEqual(['memory']);
});

it('puts the worst first, and flags time that grows faster than the records', () => {
  const large = { size: 10_000, baseline: took(10) };
  const verdicts = judge([
    row(took(1)),
    row(took(1.2), { via: 'library' }),
    row(took(16), large),
    row(took(15), { ...large, via: 'library' }),
  ]);
  expect(verdicts.map(({ flow, growth, missed }) => [flow.seconds, growth, missed])).toEqual([
    [16, 1.6, ['growth']],
    [15, 1.25, []],
    [1.2, undefined, []],
    [1, undefined, []],
  ]);
});

it.for(JOBS)('gives the same bytes on both sides of $name, twice over', async (job, { skip }) => {
  const lacking = await job.lacks?.();
  if (lacking) skip(`It needs ${lacking}.`);
  // It throws if the outputs differ.
  const [{ flow, baseline }] = await compare(job, Math.min(...job.sizes, 50), 2);
  expect(Math.min(flow.peakMegabytes, baseline.peakMegabytes)).toBeGreaterThan(0);
});

it.for(['api-to-csv', 'first-load'])('runs %s through the server and the library', async (name) => {
  const job = JOBS.find((candidate) => candidate.name === name);
  const [server, library] = await compare(job, 50, 1, ['server', 'library']);
  // The server's peak is that of two processes at least.
  expect(server.flow.peakMegabytes).toBeGreaterThan(library.flow.peakMegabytes);
  expect(Math.min(server.flow.seconds, library.flow.seconds)).toBeGreaterThan(0);
});

it('fails on outputs that differ by one byte', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'flow'), 'id\n1\n');
  writeFileSync(join(folder, 'script'), 'id\n2\n');
  await expect(checkSameBytes(join(folder, 'flow'), join(folder, 'script'))).rejects.toThrow(
    'differ',
  );
});

it("reports the peak memory of the process, and not its parent's", async () => {
  const ballast = Buffer.alloc(200 * 1024 * 1024, 1);
  const peakOf = async (code: string) => (await measureProcess(['-e', code], '.')).peakMegabytes;
  expect(await peakOf('Buffer.alloc(150 * 1024 * 1024, 1)')).toBeGreaterThan(150);
  expect(await peakOf('0')).toBeLessThan(ballast.length / 1024 / 1024);
});

it('fails with the words of a process that fails', async () => {
  await expect(measureProcess(['-e', 'throw "no" + " luck"'], '.')).rejects.toThrow('no luck');
});
