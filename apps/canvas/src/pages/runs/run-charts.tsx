import { useMemo, useState } from 'react';
import { useLocation } from 'wouter';
import { counted, duration, fromNow, shortCount } from '../../ui/format.ts';
import { type Bar, BarChart } from './bar-chart.tsx';
import type { ListedRun } from './run-history.tsx';
import styles from './runs.module.css';

const TONES = new Map<ListedRun['status'], Bar['tone']>([
  ['succeeded', 'accent'],
  ['warned', 'warn'],
  ['failed', 'bad'],
]);

const MEASURES = [
  { title: 'Duration', field: 'seconds', format: duration, isWhole: false },
  { title: 'Records', field: 'records', format: shortCount, isWhole: true },
] as const;

interface ChartProps {
  measure: (typeof MEASURES)[number];
  /** Oldest first. */
  runs: readonly ListedRun[];
  pointed: ListedRun | undefined;
  onPoint(index: number | undefined): void;
}

/** The runs that have ended, a bar for each. The table has the same figures. */
export default function RunCharts({ runs }: { runs: readonly ListedRun[] }) {
  const ended = useMemo(() => runs.filter(({ seconds }) => seconds !== null).reverse(), [runs]);
  const [index, setIndex] = useState<number>();
  const pointed = index === undefined ? undefined : ended[index];
  return MEASURES.map((measure) => (
    <Chart
      key={measure.title}
      measure={measure}
      runs={ended}
      pointed={pointed}
      onPoint={setIndex}
    />
  ));
}

function medianOf(sorted: readonly number[]): number {
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

function Chart({ measure: { title, field, format, isWhole }, runs, pointed, onPoint }: ChartProps) {
  const [, navigate] = useLocation();
  const bars = useMemo(
    () =>
      runs.map((run): Bar => ({ value: run[field] ?? 0, tone: TONES.get(run.status) ?? 'wire' })),
    [runs, field],
  );
  const values = bars.map(({ value }) => value).sort((one, other) => one - other);
  const summary = `median ${format(medianOf(values))}, at most ${format(values.at(-1) ?? 0)}`;
  const [first, last] = [runs[0], runs.at(-1)];
  return (
    <figure>
      <figcaption className="row">
        <strong>{title}</strong>
        <span className="muted clipped">
          {pointed
            ? `${format(pointed[field] ?? 0)} · ${pointed.flow}, ${pointed.status} ${fromNow(pointed.startedAt)}`
            : summary}
        </span>
      </figcaption>
      <BarChart
        label={`${title} of ${counted(runs.length, 'run')}, oldest first: ${summary}`}
        bars={bars}
        format={format}
        isWhole={isWhole}
        onPoint={onPoint}
        onPick={(index) => runs[index] && navigate(`/runs/${runs[index].id}`)}
      />
      <div className={styles.span} aria-hidden>
        <span>{first && fromNow(first.startedAt)}</span>
        <span>{last && last !== first && fromNow(last.startedAt)}</span>
      </div>
    </figure>
  );
}
