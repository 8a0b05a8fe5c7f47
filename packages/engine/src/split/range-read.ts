import { NEEDS_TIME_POINTER, type RangeSplit } from '@millrace/flow';
import {
  type BadRecord,
  excerpt,
  FatalError,
  type Incremental,
  messageOf,
  type Numeric,
  type Page,
  type ReadParts,
  type Scope,
  stringifyJson,
  type Value,
  z,
} from '@millrace/kit';
import { kindOfCursor } from '../sync/cursor.ts';
import { type Bounds, type Cutting, cutKeys, cutTimes, cuttingSchema, Range } from './ranges.ts';

const resumePoint = z.object({ cutting: cuttingSchema, next: z.number() });

/** One read of a source by ranges of a field. Each record comes from the one range that owns it. */
export class RangeRead {
  /** The bounds of the whole read. They are open unless a pointer follows the same field. */
  readonly outer: Bounds;
  readonly #followed: Extract<Incremental, { by: 'field' }> | undefined;
  readonly #followsSameField: boolean;
  #isCursorChecked = false;

  constructor(
    private readonly split: RangeSplit,
    incremental: Incremental | undefined,
    private readonly record: Value,
    private readonly scope: Scope,
  ) {
    this.#followed = incremental?.by === 'field' ? incremental : undefined;
    this.#followsSameField = this.#followed?.field.path === split.field.path;
    const boundIn = (name: string) =>
      this.#followsSameField ? (scope.variable(name) ?? null) : null;
    this.outer = { from: boundIn('pointer'), to: boundIn('until') };
  }

  /** Gives nothing where there is too little to split. */
  async plan(resumeFrom: Value | undefined): Promise<z.output<typeof resumePoint> | undefined> {
    const resumed = resumePoint.safeParse(resumeFrom);
    if (resumeFrom !== undefined) return resumed.data;
    try {
      const cutting = await this.#cut();
      return cutting?.cuts.length ? { cutting, next: 0 } : undefined;
    } catch (error) {
      throw new FatalError(`It cannot be split: ${messageOf(error)}`);
    }
  }

  async #cut(): Promise<Cutting | undefined> {
    const { split, record, scope, outer } = this;
    const origin = (await split.from?.evaluate(record, scope)) ?? outer.from;
    const to = (await split.to?.evaluate(record, scope)) ?? null;
    if (origin === null) return undefined;
    const followedKind = this.#followsSameField ? this.#followed?.type : undefined;
    const kind = split.type ?? followedKind ?? kindOfCursor(origin);
    if (kind !== 'number') {
      const extent = { kind, origin, to, pointer: outer.from, until: outer.to, now: Date.now() };
      return cutTimes(extent, split.parts);
    }
    if (!split.to) throw new Error('Ranges of a number need "split.to", about its highest value.');
    return to === null ? undefined : cutKeys(origin, to, split.parts);
  }

  async *pages(
    { cutting, next: first }: z.output<typeof resumePoint>,
    readParts: ReadParts,
  ): AsyncIterable<Page | BadRecord> {
    const count = cutting.cuts.length + 1;
    const ranges = Array.from({ length: count }, (_, at) => new Range(cutting, at, this.outer));
    // A record that is edited leaves its window for the present, so that is read after the rest.
    const present = cutting.endsInPresent ? ranges.pop() : undefined;
    const waves = present ? [ranges.slice(first), [present]] : [ranges.slice(first)];

    for (const wave of waves) {
      const waiting = wave.values();
      for await (const pages of readParts(wave.map(({ bounds }) => bounds))) {
        const range: Range = waiting.next().value ?? unasked();
        for await (const page of pages) {
          yield 'error' in page ? page : this.#ownShare(page, range, present);
        }
        const next = range.number + 1;
        if (next < count) yield { records: [], placeOf: () => '', resume: { cutting, next } };
      }
    }
  }

  #ownShare({ records, placeOf }: Page, range: Range, present: Range | undefined): Page {
    const placeInRead = (offset: number) => `part ${range.number + 1}, ${placeOf(offset)}`;
    const own: Value[] = [];
    const offsets: number[] = [];
    records.forEach((record, offset) => {
      this.#checkCursor(record);
      try {
        if (!this.#belongs(record, range, present)) return;
      } catch (error) {
        const { path } = this.split.field;
        throw new FatalError(
          `It cannot be split by "${path}", at ${placeInRead(offset)}: ${messageOf(error)}`,
        );
      }
      own.push(record);
      offsets.push(offset);
    });
    return { records: own, placeOf: (at) => placeInRead(offsets[at] ?? at) };
  }

  #belongs(record: Value, range: Range, present: Range | undefined): boolean {
    const isAskedByUser = this.split.appliedBy === 'formulas';
    const value = this.split.field.read(record) ?? '';
    if (value === '') {
      if (isAskedByUser) throw new Error('The record has no such field.');
      // The block gives these to every part.
      return range.number === 0;
    }
    const position = range.positionOf(value);
    if (range.owns(position)) return true;
    if (!isAskedByUser || range.couldBeAskedFor(position)) return false;
    if (this.#isLeftToPointer(position, present)) return false;
    throw new Error(
      `The request for ${stringifyJson(range.bounds)} gave a record at ${excerpt(value)}. It must filter by this field, at exactly those bounds, or records could fall between parts.`,
    );
  }

  /** A search index may still list a record under the time that it had before a recent edit. */
  #isLeftToPointer(position: Numeric, present: Range | undefined): boolean {
    return this.#followsSameField && !!present?.owns(position);
  }

  /** Unless its type is stated, only a record shows what kind of cursor is followed. */
  #checkCursor(record: Value): void {
    if (this.#isCursorChecked || !this.#followed || this.#followed.type) return;
    const cursor = this.#followed.field.read(record) ?? '';
    if (cursor === '') return;
    if (kindOfCursor(cursor) === 'number') throw new FatalError(NEEDS_TIME_POINTER);
    this.#isCursorChecked = true;
  }
}

function unasked(): never {
  throw new Error('A part came that was not asked for.');
}
