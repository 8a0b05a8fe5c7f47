import { type BlockContext, DataError, excerpt, type FieldPath, type Value } from '@millrace/kit';
import type { Codec } from '@millrace/kit/spill';
import type { Comparison, OPERATIONS } from '../settings.ts';
import {
  type Accumulator,
  Average,
  Best,
  Collection,
  Count,
  OneValue,
  Sum,
} from './accumulators.ts';
import { canBeSummed, MOST_EXPONENT } from './exact-sums.ts';
import { isBlank, notANumber, numberIn, Ranking } from './ranking.ts';

/** How to work out one result for each group. */
export interface Aggregate {
  /** What a record adds. It throws for a bad record, before any group has changed. */
  partOf(record: Value): Value;
  start(): Accumulator;
}

export interface AggregateSettings {
  op: (typeof OPERATIONS)[number] | 'only';
  field?: FieldPath | undefined;
  as: Comparison;
}

const WHOLE_RECORD: FieldPath = { path: '$', read: (record) => record };

export function aggregateOf(
  { op, field = WHOLE_RECORD, as }: AggregateSettings,
  codec: Codec,
  context: BlockContext,
): Aggregate {
  switch (op) {
    case 'count':
      return {
        partOf: (record) => (field !== WHOLE_RECORD && isBlank(field.read(record)) ? 0 : 1),
        start: () => new Count(),
      };
    case 'sum':
    case 'average':
      return {
        partOf: (record) => termIn(record, field),
        start: () => (op === 'sum' ? new Sum() : new Average()),
      };
    case 'min':
    case 'max': {
      const ranking = new Ranking(field, as, context);
      return {
        partOf(record) {
          const value = field.read(record);
          if (!ranking.hasRank(value)) return null;
          const rank = ranking.rankOf(value, op === 'max');
          return typeof rank === 'number' && rank === value ? rank : [rank, value];
        },
        start: () => new Best(codec, op === 'max'),
      };
    }
    default:
      return {
        partOf(record) {
          const value = field.read(record);
          return value === undefined ? null : codec.encode(value);
        },
        start() {
          if (op === 'first' || op === 'last') return new OneValue(codec, op);
          // Two values are enough to tell that there are several.
          return new Collection(codec, op === 'only' ? 2 : undefined);
        },
      };
  }
}

function termIn(record: Value, { path, read }: FieldPath): Value {
  const value = read(record);
  if (isBlank(value)) return null;
  const number = numberIn(value);
  if (number === undefined) throw notANumber(path, value);
  if (canBeSummed(number)) return number;
  throw new DataError(
    `The field "${path}" is ${excerpt(value)}. A sum takes numbers from 1e-${MOST_EXPONENT} to 1e${MOST_EXPONENT}.`,
  );
}
