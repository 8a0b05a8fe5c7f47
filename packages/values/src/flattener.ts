import { columnsOf, getField } from './fields.ts';
import { type FlattenOptions, flatten } from './flatten.ts';
import { type RecordBuilder, recordBuilder } from './record-builder.ts';
import { type Fields, isFields, type Value } from './value.ts';

/** A builder costs as much as this many records do without one. */
const RECORDS_BEFORE_BUILDER = 50;
/** Data whose keys are ids has no end of names and shapes, so only this much is spent on them. */
const MOST_BYTES = 4 * 1024 * 1024;
const BYTES_PER_NODE = 250;

/** A place in a record, with its flat name. */
interface Path {
  readonly key: string;
  readonly inner: Map<string | number, Path>;
}

/** The flat records that start with some columns. */
interface Shape {
  readonly key: string;
  readonly shorter?: Shape;
  readonly longer: Map<Path, Shape>;
  records: number;
  build?: RecordBuilder;
}

/** `flatten` for many records. It joins each name once, and builds the usual shapes in one go. */
export class Flattener {
  readonly #top: Path = { key: '', inner: new Map() };
  readonly #empty: Shape = { key: '', longer: new Map(), records: 0 };
  #bytes = 0;

  constructor(private readonly options: FlattenOptions = {}) {}

  flatten(record: Fields): Fields {
    const values: (Value | undefined)[] = [];
    const shape = this.#addFields(record, this.#top, this.#empty, values);
    if (shape && ++shape.records === RECORDS_BEFORE_BUILDER) {
      const columns = columnsIn(shape);
      // Whether two columns of one name clash depends on their values.
      if (new Set(columns).size === columns.length) shape.build = recordBuilder(columns);
    }
    return shape?.build ? shape.build(values) : flatten(record, this.options);
  }

  /** These give the shape so far, or nothing if there is no room to remember it. */
  #addFields(fields: Fields, path: Path, before: Shape, values: (Value | undefined)[]) {
    let shape: Shape | undefined = before;
    for (const name of columnsOf(fields)) {
      shape &&= this.#add(getField(fields, name), this.#inside(path, name), shape, values);
    }
    return shape;
  }

  #add(
    value: Value | undefined,
    path: Path | undefined,
    before: Shape,
    values: (Value | undefined)[],
  ): Shape | undefined {
    if (!path) return undefined;
    let shape: Shape | undefined = before;
    if (isFields(value)) shape = this.#addFields(value, path, before, values);
    else if (Array.isArray(value) && this.options.lists !== 'keep') {
      for (let at = 0; shape && at < value.length; at++) {
        shape = this.#add(value[at], this.#inside(path, at), shape, values);
      }
    }
    // What gave no columns of its own is one itself.
    if (shape !== before) return shape;
    values.push(value);
    return before.longer.get(path) ?? this.#extend(before, path);
  }

  #inside(path: Path, name: string | number): Path | undefined {
    const known = path.inner.get(name);
    if (known || this.#bytes > MOST_BYTES) return known;
    const key = path === this.#top ? `${name}` : path.key + (this.options.separator ?? '.') + name;
    const inner: Path = { key, inner: new Map() };
    path.inner.set(name, inner);
    this.#bytes += BYTES_PER_NODE + key.length;
    return inner;
  }

  #extend(shorter: Shape, path: Path): Shape | undefined {
    if (this.#bytes > MOST_BYTES) return undefined;
    const shape: Shape = { key: path.key, shorter, longer: new Map(), records: 0 };
    shorter.longer.set(path, shape);
    this.#bytes += BYTES_PER_NODE;
    return shape;
  }
}

function columnsIn(last: Shape): string[] {
  const columns: string[] = [];
  for (let shape = last; shape.shorter; shape = shape.shorter) columns.push(shape.key);
  return columns.reverse();
}
