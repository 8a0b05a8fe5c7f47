import { type Fields, setting, type Value, z } from '@millrace/kit';
import type { BlockReport, Note } from './report.ts';

const MOST_NOTES = 20;
const OTHER_NOTES = 'There were more notes than a report keeps.';

const counts = z.array(z.tuple([z.string(), z.number()]));

export const tallyStateSchema = z.object({
  received: z.number(),
  rejected: z.number(),
  sent: counts,
  counts,
  /** A list of none or one, since the record may itself be null. */
  last: z.array(setting.literal()),
  hasWarned: z.boolean(),
  notes: z.array(
    z.object({ level: z.enum(['note', 'warning']), message: z.string(), times: z.number() }),
  ),
});

type Item = { readonly record: Value };
type TallyState = z.output<typeof tallyStateSchema>;

/** The running figures of one block. */
export class Tally {
  received = 0;
  rejected = 0;
  milliseconds = 0;
  /** The last record on its main port. */
  last: Value | undefined;
  summary: Fields = {};
  hasWarned = false;
  #sent = new Map<string, number>();
  #counts = new Map<string, number>();
  #notes = new Map<string, Note>();
  readonly #samples: BlockReport['samples'] = { in: [], out: [] };

  constructor(
    readonly type: string,
    readonly sampleSize: number,
  ) {}

  addReceived(items: readonly Item[]): void {
    this.received += items.length;
    this.#sample(this.#samples.in, items);
  }

  addSent(port: string, count: number): void {
    this.#sent.set(port, (this.#sent.get(port) ?? 0) + count);
  }

  sampleSent(items: readonly Item[], isMainPort: boolean): void {
    this.#sample(this.#samples.out, items);
    const last = items.at(-1);
    if (last && isMainPort) this.last = last.record;
  }

  count(name: string, amount: number): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + amount);
  }

  note(level: Note['level'], text: string): void {
    if (level === 'warning') this.hasWarned = true;
    const message = this.#notes.size < MOST_NOTES || this.#notes.has(text) ? text : OTHER_NOTES;
    const times = (this.#notes.get(message)?.times ?? 0) + 1;
    this.#notes.set(message, { level, message, times });
  }

  get sent(): number {
    let total = 0;
    for (const [port, count] of this.#sent) if (port !== 'error' && port !== 'each') total += count;
    return total;
  }

  snapshot(): TallyState {
    const { received, rejected, hasWarned } = this;
    const last = this.last === undefined ? [] : [this.last];
    const notes = [...this.#notes.values()];
    return {
      received,
      rejected,
      hasWarned,
      last,
      notes,
      sent: [...this.#sent],
      counts: [...this.#counts],
    };
  }

  restore({ sent, counts, notes, last, ...figures }: TallyState): void {
    Object.assign(this, figures);
    [this.last] = last;
    this.#sent = new Map(sent);
    this.#counts = new Map(counts);
    this.#notes = new Map(notes.map((note) => [note.message, note]));
  }

  restoreSent(count: number): void {
    this.#sent.set('out', count);
  }

  /** Takes up what `toAfter` gave in an earlier try. */
  restoreAfter({ records, rejected, last: _last, ...summary }: Fields): void {
    this.restoreSent(Number(records));
    this.rejected = Number(rejected);
    this.summary = summary;
  }

  /** What later stages read as `$after.BLOCK`. */
  toAfter(): Fields {
    const last: Fields = this.last === undefined ? {} : { last: this.last };
    return { records: this.sent, rejected: this.rejected, ...this.summary, ...last };
  }

  toReport(): BlockReport {
    return {
      type: this.type,
      in: this.received,
      out: this.sent,
      rejected: this.rejected,
      ports: Object.fromEntries(this.#sent),
      seconds: Math.max(0, Math.round(this.milliseconds)) / 1000,
      counts: Object.fromEntries(this.#counts),
      notes: [...this.#notes.values()],
      samples: this.#samples,
      summary: this.summary,
    };
  }

  #sample(samples: Value[], items: readonly Item[]): void {
    if (samples.length >= this.sampleSize) return;
    for (const item of items.slice(0, this.sampleSize - samples.length)) samples.push(item.record);
  }
}
