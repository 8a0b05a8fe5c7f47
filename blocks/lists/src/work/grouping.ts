import {
  asList,
  type BlockContext,
  recordBuilder,
  type Transform,
  type Value,
} from '@millrace/kit';
import { Codec, FieldWatch, RecordKey } from '@millrace/kit/spill';
import type { GroupSettings } from '../group.ts';
import { pathsOf } from '../settings.ts';
import { type Accumulator, BYTES_PER_SLOT } from './accumulators.ts';
import { aggregateOf } from './aggregates.ts';
import { Groups } from './groups.ts';
import type { FinishedGroup } from './open-groups.ts';

/** A part is a list, with a part for each accumulator. So is the result. */
class Results implements Accumulator {
  constructor(private readonly accumulators: readonly Accumulator[]) {}

  open(): void {
    for (const accumulator of this.accumulators) accumulator.open();
  }

  add(slot: number, part: Value): number {
    const parts = asList(part);
    let bytes = 0;
    let at = 0;
    for (const accumulator of this.accumulators)
      bytes += accumulator.add(slot, parts[at++] ?? null);
    return bytes;
  }

  asPart(slot: number): Value {
    return this.accumulators.map((accumulator) => accumulator.asPart(slot));
  }

  result(slot: number): Value {
    return this.accumulators.map((accumulator) => accumulator.result(slot));
  }
}

export function grouping({ by = [], fields }: GroupSettings, context: BlockContext): Transform {
  const codec = new Codec();
  const aggregates = [...fields.values()].map((each) => aggregateOf(each, codec, context));
  const watch = new FieldWatch([
    ...by,
    ...[...fields.values()].flatMap(({ field }) => field ?? []),
  ]);
  const start = () => new Results(aggregates.map((aggregate) => aggregate.start()));
  const slotBytes = aggregates.length * BYTES_PER_SLOT;
  const groups = new Groups(new RecordKey(by), { start, slotBytes }, codec, context);
  const build = recordBuilder([...pathsOf(by), ...fields.keys()]);

  const finish = ({ key, result }: FinishedGroup) => ({ record: build([...key, ...result]) });

  function groupOfNothing(): FinishedGroup {
    const results = start();
    results.open();
    return { key: [], result: asList(results.result(0)) };
  }

  return {
    each(record) {
      watch.see(record);
      const parts = aggregates.map((aggregate) => aggregate.partOf(record));
      groups.add(record, parts);
      return undefined;
    },
    async *release() {
      // With no key there is always one group, so a count of nothing is 0.
      if (by.length === 0 && groups.isEmpty) yield [finish(groupOfNothing())];
      else for await (const page of groups.drain()) yield page.map(finish);
    },
    close() {
      groups.clear();
      watch.warn(context);
    },
  };
}
