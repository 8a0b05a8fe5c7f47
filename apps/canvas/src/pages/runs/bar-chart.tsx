import 'uplot/dist/uPlot.min.css';
import { useEffect, useEffectEvent, useRef } from 'react';
import uPlot from 'uplot';
import { useTheme } from '../../app/theme.ts';
import styles from './runs.module.css';

const HEIGHT = 116;
const AXIS_WIDTH = 64;
const WIDEST_BAR = 22;
const WHOLE_STEPS = Array.from({ length: 13 }, (_, power) => 10 ** power).flatMap((ten) =>
  [1, 2, 5].map((step) => step * ten),
);

/** Names of colours in the style sheet. Each is a series, so that its bars have that colour. */
const TONES = ['accent', 'warn', 'bad', 'wire'] as const;

export interface Bar {
  value: number;
  tone: (typeof TONES)[number];
}

interface BarChartProps {
  /** What it shows, in words. */
  label: string;
  bars: readonly Bar[];
  format(value: number): string;
  /** The axis then has no fractions. */
  isWhole: boolean;
  onPoint(index: number | undefined): void;
  onPick(index: number): void;
}

export function BarChart({ label, bars, format, isWhole, onPoint, onPick }: BarChartProps) {
  const frame = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(undefined);
  const point = useEffectEvent(onPoint);
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const options = optionsFor(element, format, isWhole);
    options.hooks = { setCursor: [({ cursor }) => point(cursor.idx ?? undefined)] };
    const plot = new uPlot(options, dataOf([]), element);
    chart.current = plot;
    plot.over.addEventListener('click', ({ offsetX }) => pick(plot.posToIdx(offsetX)));

    const sizes = new ResizeObserver(() =>
      plot.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    sizes.observe(element);
    const repaint = () => plot.redraw(false);
    const system = matchMedia('(prefers-color-scheme: dark)');
    system.addEventListener('change', repaint);
    const unsubscribe = useTheme.subscribe(repaint);
    return () => {
      unsubscribe();
      system.removeEventListener('change', repaint);
      sizes.disconnect();
      plot.destroy();
    };
  }, [format, isWhole]);

  useEffect(() => chart.current?.setData(dataOf(bars)), [bars]);

  return <div ref={frame} role="img" aria-label={label} className={styles.chart} />;
}

/** The colours are made for text, and are heavy as an area. */
function fillOf(tone: Bar['tone']): string {
  return `oklch(from var(--${tone}) 0.68 calc(c * 0.95) h)`;
}

function dataOf(bars: readonly Bar[]): uPlot.AlignedData {
  const series = TONES.map((tone) => bars.map((bar) => (bar.tone === tone ? bar.value : null)));
  return [bars.map((_, index) => index), ...series];
}

function optionsFor(
  element: HTMLElement,
  format: (value: number) => string,
  isWhole: boolean,
): uPlot.Options {
  // A canvas cannot read `var()` or `light-dark()`, so an element resolves them at each drawing.
  const colour = (css: string) => () => {
    element.style.color = css;
    return getComputedStyle(element).color;
  };
  const paths = uPlot.paths.bars?.({ size: [0.72, WIDEST_BAR], radius: [0.15, 0] });
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [8, 0, 8, 0],
    legend: { show: false },
    cursor: {
      y: false,
      points: { show: false },
      drag: { x: false, y: false, setScale: false },
      sync: { key: 'bars' },
    },
    scales: {
      x: { time: false, range: ({ data }) => [-0.5, Math.max(1, data[0].length) - 0.5] },
      y: { range: (_plot, _least, most) => [0, most * 1.05 || 1] },
    },
    axes: [
      { show: false },
      {
        size: AXIS_WIDTH,
        space: 26,
        ...(isWhole && { incrs: WHOLE_STEPS }),
        font: `11px ${getComputedStyle(element).fontFamily}`,
        stroke: colour('var(--text-muted)'),
        grid: { stroke: colour('var(--line)'), width: 1 },
        ticks: { show: false },
        values: (_plot, ticks) => ticks.map((tick) => (tick === 0 ? '0' : format(tick))),
      },
    ],
    series: [
      {},
      ...TONES.map((tone) => ({
        paths,
        fill: colour(fillOf(tone)),
        width: 0,
        points: { show: false },
      })),
    ],
  };
}
