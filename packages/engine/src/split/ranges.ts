import {
  compareNumbers,
  DataError,
  excerpt,
  type Fields,
  ISO_TIME,
  type Numeric,
  parseNumber,
  setting,
  textOf,
  type Value,
  z,
} from '@millrace/kit';
import { CURSOR_KINDS, type CursorKind, cursorBefore, positionOf } from '../sync/cursor.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;
/** A shorter window is not worth a request of its own, so a frequent sync is read in one piece. */
const SHORTEST_WINDOW = 60 * MINUTE;
/** How far the source's clock may be behind ours. */
const CLOCK_ALLOWANCE = 5 * MINUTE;

/** Where a field's values are cut. It is JSON, so that a checkpoint can keep it. */
export const cuttingSchema = z.object({
  kind: z.enum(CURSOR_KINDS),
  /** Every bound is spelled as this is, and lies a whole number of steps from it. */
  origin: setting.literal(),
  /** In steps from the origin, as digits. A cut belongs to the range above it. */
  cuts: z.array(z.string()),
  /** The last range is where a record goes when it is edited during the run. */
  endsInPresent: z.boolean(),
});

export type Cutting = z.output<typeof cuttingSchema>;

/** An open end is null. */
export type Bounds = Record<'from' | 'to', Value>;

/** `$part`, in which an open end is missing, as `$pointer` is on a first run. */
export function asVariable({ from, to }: Bounds): Fields {
  return { ...(from !== null && { from }), ...(to !== null && { to }) };
}

interface Extent {
  kind: CursorKind;
  origin: Value;
  /** Nothing below this is wanted, so no cut is made there. */
  pointer: Value;
  to: Value;
  /** The end of a backfill. */
  until: Value;
  now: number;
}

export function cutKeys(from: Value, to: Value, parts: number): Cutting {
  const cuts = evenCuts(0n, wholeNumber(to) - wholeNumber(from), BigInt(parts));
  return { kind: 'number', origin: from, cuts: cuts.map(String), endsInPresent: false };
}

export function cutTimes(extent: Extent, parts: number): Cutting {
  const { kind, origin, pointer, to, until, now } = extent;
  const step = stepOf(origin, kind);
  const stepsTo = (time: number) => Math.floor((time - positionOf(origin, kind)) / step);
  const stepsToEnd = (end: Value) =>
    end === null ? Number.POSITIVE_INFINITY : stepsTo(positionOf(end, kind));

  const present = stepsTo(now - CLOCK_ALLOWANCE);
  const lowest = Math.max(0, stepsTo(positionOf(pointer ?? origin, kind)));
  const highest = Math.min(present, stepsToEnd(to), stepsToEnd(until));
  const windows = Math.min(parts, Math.floor(((highest - lowest) * step) / SHORTEST_WINDOW));
  const cuts = evenCuts(BigInt(lowest), BigInt(highest), BigInt(windows));
  const reachesPresent = until === null || positionOf(until, kind) > now - CLOCK_ALLOWANCE;
  const endsInPresent = cuts.length > 0 && reachesPresent;
  if (endsInPresent) cuts.push(BigInt(present));
  return { kind, origin, cuts: cuts.map(String), endsInPresent };
}

function evenCuts(lowest: bigint, highest: bigint, wanted: bigint): bigint[] {
  const span = highest - lowest;
  const count = wanted < span ? wanted : span;
  const cuts: bigint[] = [];
  for (let part = 1n; part < count; part++) cuts.push(lowest + (span * part) / count);
  return cuts;
}

/** The values of one part: from one cut up to, but not including, the next. */
export class Range {
  /** They reach a step past each cut, so it does not matter which ends a source includes. */
  readonly bounds: Fields;
  readonly #own: Span;
  readonly #plausible: Span;

  /** `outer` gives the bounds of the whole read, which may be open. */
  constructor(
    private readonly cutting: Cutting,
    readonly number: number,
    outer: Bounds,
  ) {
    const [below, above] = [cutting.cuts[number - 1], cutting.cuts[number]];
    const widened = (steps: bigint) => ({
      from: below === undefined ? undefined : valueAt(BigInt(below) - steps, cutting),
      to: above === undefined ? undefined : valueAt(BigInt(above) + steps, cutting),
    });
    const spanOf = ({ from, to }: ReturnType<typeof widened>) => ({
      from: from === undefined ? undefined : this.positionOf(from),
      to: to === undefined ? undefined : this.positionOf(to),
    });
    const { from = outer.from, to = outer.to } = widened(1n);
    this.bounds = asVariable({ from, to });
    this.#own = spanOf(widened(0n));
    this.#plausible = spanOf(widened(2n));
  }

  /** A key keeps every digit. Throws a `DataError` for a value of another kind. */
  positionOf(value: Value): Numeric {
    const { kind } = this.cutting;
    const exact = kind === 'number' ? parseNumber(textOf(value)) : undefined;
    return exact ?? positionOf(value, kind);
  }

  owns(position: Numeric): boolean {
    return isWithin(position, this.#own);
  }

  /** Whether a source that heeds `bounds` could give a record from there. */
  couldBeAskedFor(position: Numeric): boolean {
    return isWithin(position, this.#plausible);
  }
}

interface Span {
  from: Numeric | undefined;
  to: Numeric | undefined;
}

function isWithin(position: Numeric, { from, to }: Span): boolean {
  return (
    (from === undefined || compareNumbers(position, from) >= 0) &&
    (to === undefined || compareNumbers(position, to) < 0)
  );
}

function valueAt(steps: bigint, { origin, kind }: Cutting): Value {
  if (kind === 'number') return parseNumber(`${wholeNumber(origin) + steps}`) ?? null;
  return cursorBefore(origin, (-Number(steps) * stepOf(origin, kind)) / SECOND, kind);
}

/** In milliseconds: the least by which a time that is spelled like this can be moved. */
function stepOf(time: Value, kind: CursorKind): number {
  if (kind !== 'time') return SECOND;
  const [, , , minute, second] = ISO_TIME.exec(textOf(time)) ?? [];
  if (second !== undefined) return SECOND;
  return minute === undefined ? DAY : MINUTE;
}

function wholeNumber(value: Value): bigint {
  const text = textOf(value);
  if (/^-?\d+$/.test(text)) return BigInt(text);
  throw new DataError(`${excerpt(value)} is not a whole number.`);
}
