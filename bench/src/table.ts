import type { Verdict } from './verdict.ts';

const whole = (number: number) => Math.round(number).toLocaleString('en');

const COLUMNS: Readonly<Record<string, (verdict: Verdict) => string>> = {
  Job: ({ job }) => job.name,
  Via: ({ via }) => via,
  Records: ({ size }) => whole(size),
  'Records/s': ({ size, flow }) => whole(size / flow.seconds),
  'Peak MB': ({ flow }) => whole(flow.peakMegabytes),
  Seconds: ({ flow }) => flow.seconds.toFixed(3),
  'Allowed s': ({ mostSeconds }) => mostSeconds?.toFixed(3) ?? '',
  Baseline: ({ job, baseline }) =>
    [
      'script' in job.baseline ? 'script' : 'flow',
      `${baseline.seconds.toFixed(3)} s`,
      `${whole(baseline.peakMegabytes)} MB`,
    ].join(', '),
  Ratio: ({ flow, baseline }) => (flow.seconds / baseline.seconds).toFixed(2),
  'CPU ratio': ({ flow, baseline }) => (flow.cpuSeconds / baseline.cpuSeconds).toFixed(2),
  Growth: ({ growth }) => growth?.toFixed(2) ?? '',
  Missed: ({ missed }) => missed.join(', ') || 'none',
};

/** A Markdown table, padded so that it also reads well on a terminal. */
export function tableOf(verdicts: readonly Verdict[]): string {
  const columns = Object.entries(COLUMNS).map(([heading, cellOf]) => {
    const cells = verdicts.map(cellOf);
    const width = Math.max(heading.length, ...cells.map((cell) => cell.length));
    return [heading, '-'.repeat(width), ...cells].map((cell) => cell.padEnd(width));
  });
  const lineAt = (row: number) => `| ${columns.map((column) => column[row]).join(' | ')} |`;
  return Array.from({ length: verdicts.length + 2 }, (_, row) => lineAt(row)).join('\n');
}
