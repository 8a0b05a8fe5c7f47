import { asList, entriesOf, type Fields, fieldsFrom, type Value } from '@millrace/values';
import { createContext, use } from 'react';
import type { RunOverlay } from '../store.ts';
import type { Preview, Previews } from './previews.ts';
import type { Sample } from './sample-context.ts';

export interface Failure {
  record?: Value;
  cause: string;
}

/** The records of one block, from a preview or from a run. */
export interface BlockSamples {
  in: readonly Sample[];
  /** By port, the main one first. */
  out: ReadonlyMap<string, readonly Value[]>;
  failures: readonly Failure[];
  /** The first of `in` is the record at which the run failed. */
  startsWithFailed: boolean;
}

/** These differ from record to record, and a run does not keep them. */
const OF_ONE_RECORD = ['from', 'index'];

export function samplesOfPreview(
  preview: Preview | undefined,
  failure: Failure | undefined,
): BlockSamples {
  const given = preview?.in ?? [];
  const known: Fields = given[0]?.variables ?? {};
  const variables = fieldsFrom(entriesOf(known).filter(([name]) => !OF_ONE_RECORD.includes(name)));
  const failed = failure?.record === undefined ? [] : [{ record: failure.record, variables }];
  return {
    in: [...failed, ...given],
    out: new Map(Object.entries(preview?.out ?? {})),
    failures: preview?.failures ?? [],
    startsWithFailed: failed.length > 0,
  };
}

export function samplesOfRun(
  report: RunOverlay['report'] | undefined,
  block: string,
  failure: Failure | undefined,
): BlockSamples {
  const kept = report && Object.hasOwn(report.blocks, block) ? report.blocks[block] : undefined;
  const failed = failure?.record === undefined ? [] : [failure.record];
  return {
    in: [...failed, ...asList(kept?.samples.in)].map((record) => ({ record, variables: {} })),
    out: new Map(kept ? [['out', kept.samples.out]] : []),
    failures: failure ? [failure] : [],
    startsWithFailed: failed.length > 0,
  };
}

export interface ShownSamples extends BlockSamples {
  previews: Previews;
  current: number;
  setCurrent(place: number): void;
}

export const ShownSamplesContext = createContext<ShownSamples | undefined>(undefined);

export function useShownSamples(): ShownSamples {
  const shown = use(ShownSamplesContext);
  if (!shown) throw new Error('This is only for use inside a SampleProvider.');
  return shown;
}
