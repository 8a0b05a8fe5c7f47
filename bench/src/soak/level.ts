import { quantile } from '../quantile.ts';
import type { Usage } from './usage.ts';

interface Figure {
  heading: string;
  key: keyof Usage;
  /** How much it may rise, as a share of what it was. */
  slack: number;
}

const FIGURES: readonly Figure[] = [
  { heading: 'Server MB', key: 'serverMegabytes', slack: 0.05 },
  { heading: 'Workers MB', key: 'workerMegabytes', slack: 0.05 },
  { heading: 'Server handles', key: 'serverHandles', slack: 0.1 },
  { heading: 'Worker handles', key: 'workerHandles', slack: 0.1 },
  { heading: 'Workers', key: 'workers', slack: 0 },
  { heading: 'Home MB', key: 'homeMegabytes', slack: 0.05 },
];

/** The upper quartile. V8 gives memory back for minutes at a time, and a median would dip with it. */
function levelOf(samples: readonly Usage[], key: keyof Usage): number {
  return quantile(
    samples.map((sample) => sample[key]),
    0.75,
  );
}

const rounded = (number: number) => `${Number(number.toFixed(1))}`;

export const HEADINGS = ['Minute', ...FIGURES.map(({ heading }) => heading)].join('  ');

export function lineOf(minute: number, samples: readonly Usage[]): string {
  const cells = FIGURES.map(({ heading, key }) =>
    rounded(levelOf(samples, key)).padStart(heading.length),
  );
  return [`${minute}`.padStart('Minute'.length), ...cells].join('  ');
}

/** Holds the last third against the middle one. In the first, heaps, caches and history fill. */
export function growthIn(samples: readonly Usage[]): string[] {
  const third = Math.floor(samples.length / 3);
  if (third === 0) return ['There are too few samples to compare.'];
  return FIGURES.flatMap(({ heading, key, slack }) => {
    const earlier = levelOf(samples.slice(third, -third), key);
    const later = levelOf(samples.slice(-third), key);
    if (later <= earlier * (1 + slack)) return [];
    return [`${heading} grew from ${rounded(earlier)} to ${rounded(later)}.`];
  });
}
