import { tooDeep, type Value } from '@millrace/values';
import { SaxesParser } from 'saxes';
import { FormatError, type ReaderOptions, type RecordReader } from '../reader.ts';
import { Results } from '../text/results.ts';
import { loadConverters } from '../types/converters.ts';
import { addTyped, type FieldConverters } from '../types/typed-record.ts';
import { ElementBuilder } from './element-builder.ts';
import { ElementPath } from './element-path.ts';
import { feedXml, type XmlHandler } from './feed.ts';
import { Namespaces, type XmlElement } from './namespaces.ts';

const MOST_LISTED = 20;

export const readXml: RecordReader = async function* (bytes, options) {
  const finder = new RecordFinder(options, [...(await loadConverters(options))]);
  for await (const _ of feedXml(bytes, finder, options)) yield* finder.results.take();
  finder.checkRecordsWereFound();
};

class RecordFinder implements XmlHandler {
  readonly parser = new SaxesParser<{ xmlns: false }>({ xmlns: false });
  readonly results = new Results();
  heldFrom = 0;
  readonly #path: ElementPath | undefined;
  readonly #lists: ElementPath[];
  readonly #namespaces = new Namespaces(this.parser);
  readonly #open: XmlElement[] = [];
  /** Those of the tag being read. Listing the keys of the parser's table of them is slow. */
  #attributeNames: string[] = [];
  #record: ElementBuilder | undefined;
  #recordLine = 1;
  #firstRecord: XmlElement | undefined;
  #hasMetParent = false;
  /** The paths of some elements that are not records, for a message. */
  readonly #passed = new Set<string>();

  constructor(
    private readonly options: ReaderOptions,
    private readonly converters: FieldConverters,
  ) {
    this.#path = options.records ? new ElementPath(options.records) : undefined;
    this.#lists = (options.lists ?? []).map((name) => new ElementPath(name));
    this.parser.on('opentagstart', () => {
      if (!this.#record) this.#recordLine = this.parser.line;
    });
    this.parser.on('attribute', ({ name }) => this.#attributeNames.push(name));
    this.parser.on('opentag', (tag) => {
      this.#enter(this.#namespaces.enter(tag, this.#attributeNames));
      if (this.#attributeNames.length > 0) this.#attributeNames = [];
    });
    this.parser.on('text', (text) => this.#record?.text(text));
    this.parser.on('cdata', (text) => this.#record?.cdata(text));
    this.parser.on('closetag', () => this.#leave());
  }

  /** An empty root, or an empty parent that the path names, is an export with no records. */
  checkRecordsWereFound(): void {
    if (!this.#path || this.#firstRecord || this.#hasMetParent || this.#passed.size < 2) return;
    throw new FormatError(
      `No element matches "records": "${this.#path.text}". The file has ${[...this.#passed].join(', ')}. If it may have none, name the parent too, as in "orders/order".`,
    );
  }

  #enter(tag: XmlElement): void {
    const { nesting } = this.options.limits;
    if (this.#open.push(tag) > nesting) {
      throw new FormatError(tooDeep(nesting).message, this.parser.line);
    }
    if (this.#record) this.#record.open(tag);
    else if (this.#path?.matches(this.#open) ?? this.#open.length === 2) this.#beginRecord(tag);
    else this.#passOver();
  }

  #beginRecord(tag: XmlElement): void {
    this.#firstRecord ??= tag;
    if (!this.#path && tag.local !== this.#firstRecord.local) {
      throw new FormatError(
        `The root holds both <${this.#firstRecord.name}> and <${tag.name}>. Set "records" to the name of the element that repeats.`,
        this.#recordLine,
      );
    }
    this.#record = new ElementBuilder(tag);
  }

  #passOver(): void {
    this.heldFrom = this.parser.position;
    if (this.#firstRecord) return;
    this.#hasMetParent ||= this.#path?.matchesParent(this.#open) ?? false;
    if (this.#passed.size < MOST_LISTED) {
      this.#passed.add(this.#open.map(({ local }) => local).join('/'));
    }
  }

  #leave(): void {
    const isList = this.#lists.some((path) => path.matches(this.#open));
    const record: Value | undefined = this.#record?.close(isList);
    this.#open.pop();
    this.#namespaces.leave();
    if (record !== undefined) {
      addTyped(record, this.#recordLine, this.converters, this.results);
      this.#record = undefined;
    }
    if (!this.#record) this.heldFrom = this.parser.position;
  }
}
