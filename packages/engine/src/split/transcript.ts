/* All that the read of one part gave and said, as text that any process can play back. */
import {
  type BadRecord,
  type BlockContext,
  type Fields,
  fieldsFrom,
  isFields,
  type Page,
  type Value,
  z,
} from '@millrace/kit';
import { Codec } from '@millrace/kit/spill';
import type { Redact } from '../redact.ts';
import { packError, unpackError } from './part-errors.ts';

/** A chunk ends with the page that takes it past this many characters. */
const CHUNK_LENGTH = 1024 * 1024;

export type Reporter = Pick<BlockContext, 'log' | 'note' | 'warn' | 'count'>;

// The codec gives only values, so checking each record again would be wasted.
const value = z.custom<Value>();
const fields = z.custom<Fields>(isFields);
const shapesSchema = z.array(z.array(z.string()));

const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('page'),
    records: z.array(value),
    places: z.array(z.string()),
    files: z.array(fields.nullable()).optional(),
    resume: value.optional(),
    item: z.string().optional(),
    completes: z.string().optional(),
  }),
  z.object({
    type: z.literal('bad'),
    error: value,
    record: value,
    place: z.string(),
    file: fields.optional(),
    item: z.string().optional(),
  }),
  z.object({ type: z.literal('failure'), error: value }),
  z.object({
    type: z.literal('log'),
    level: z.enum(['info', 'warn', 'error']),
    message: z.string(),
  }),
  z.object({ type: z.enum(['note', 'warn']), message: z.string() }),
  z.object({ type: z.literal('count'), name: z.string(), amount: z.number() }),
]);

type Event = z.output<typeof eventSchema>;

export class Transcriber {
  readonly reporter: Reporter = {
    log: (level, message) => this.#add({ type: 'log', level, message: this.redact(message) }),
    note: (message) => this.#add({ type: 'note', message: this.redact(message) }),
    warn: (message) => this.#add({ type: 'warn', message: this.redact(message) }),
    count: (name, amount = 1) => this.#add({ type: 'count', name, amount }),
  };
  #codec = new Codec();
  #lines: string[] = [];
  #length = 0;

  constructor(private readonly redact: Redact) {}

  /** A failure of the read ends the transcript, and is thrown when that is played. */
  async *chunksOf(pages: AsyncIterable<Page | BadRecord>, signal: AbortSignal) {
    try {
      for await (const page of pages) {
        signal.throwIfAborted();
        this.#add('error' in page ? this.#badRecordEvent(page) : pageEvent(page));
        if (this.#length > CHUNK_LENGTH) yield this.takeChunk();
      }
    } catch (error) {
      signal.throwIfAborted();
      this.#add({ type: 'failure', error: packError(error, this.redact) });
    }
    yield this.takeChunk();
  }

  takeChunk(): string {
    const chunk = [JSON.stringify(this.#codec.shapes), ...this.#lines].join('\n');
    this.#codec = new Codec();
    this.#lines = [];
    this.#length = 0;
    return chunk;
  }

  #badRecordEvent({ error, record, place, file, item }: BadRecord): Event {
    return { type: 'bad', error: packError(error, this.redact), record, place, file, item };
  }

  #add(event: Event): void {
    const line = this.#codec.encode(fieldsFrom(Object.entries(event)));
    this.#lines.push(line);
    this.#length += line.length;
  }
}

function pageEvent(page: Page): Event {
  const { records, resume, item, completes } = page;
  const places = records.map((_, offset) => page.placeOf(offset));
  const files = page.fileOf && records.map((_, offset) => page.fileOf?.(offset) ?? null);
  return { type: 'page', records: [...records], places, files, resume, item, completes };
}

export async function* played(
  chunks: AsyncIterable<string> | Iterable<string>,
  reporter: Reporter,
): AsyncIterable<Page | BadRecord> {
  for await (const chunk of chunks) {
    const [shapes = '', ...lines] = chunk.split('\n');
    const codec = new Codec(shapesSchema.parse(JSON.parse(shapes)));
    for (const line of lines) {
      const event = eventSchema.parse(codec.decode(line));
      switch (event.type) {
        case 'page':
          yield pageOf(event);
          break;
        case 'bad':
          yield { ...event, error: unpackError(event.error) };
          break;
        case 'failure':
          throw unpackError(event.error);
        case 'log':
          await reporter.log(event.level, event.message);
          break;
        case 'count':
          reporter.count(event.name, event.amount);
          break;
        default:
          reporter[event.type](event.message);
      }
    }
  }
}

function pageOf(event: Extract<Event, { type: 'page' }>): Page {
  const { records, places, files, resume, item, completes } = event;
  return {
    records,
    placeOf: (offset) => places[offset] ?? '',
    fileOf: (offset) => files?.[offset] ?? undefined,
    ...(resume !== undefined && { resume }),
    item,
    completes,
  };
}
