import { setting, stringifyJson, type Value, z } from '@millrace/kit';
import type { BlockReport } from './report.ts';
import { capped, SAMPLE_SIZE } from './samples.ts';
import { Tally } from './tally.ts';

/** Past this, the records in a report are cut short. */
const LONGEST_REPORT = 8000;

/**
 * A record's passage through a block: a tenth of the size of a full report. `from` is the place
 * of the visit that sent it, or -1. `changed` is what the block sent, if not what it got.
 */
export type Visit =
  | [block: string, type: string, from: number, port: string | null]
  | [block: string, type: string, from: number, port: string | null, changed: Value];

const visitsSchema = z.array(
  z.tuple([z.string(), z.string(), z.int(), z.string().nullable()], setting.literal()),
);

export function writeVisits(visits: Visit[]): string {
  const text = stringifyJson(visits);
  if (text.length <= LONGEST_REPORT) return text;
  return stringifyJson(visits.map((visit) => visit.map((part) => capped(part))));
}

export function blocksVisited(visits: Value, start: Value): Record<string, BlockReport> {
  const tallies = new Map<string, Tally>();
  const sent: Value[] = [];
  for (const [block, type, from, port, ...changed] of visitsSchema.parse(visits)) {
    const tally = tallies.get(block) ?? new Tally(type, SAMPLE_SIZE);
    tallies.set(block, tally);
    const [got = capped(start)] = sent.slice(from, from + 1);
    const [record = got] = changed;
    sent.push(record);
    tally.addReceived([{ record: got }]);
    if (port === null) continue;
    tally.addSent(port, 1);
    tally.sampleSent([{ record }], true);
  }
  return Object.fromEntries([...tallies].map(([block, tally]) => [block, tally.toReport()]));
}
