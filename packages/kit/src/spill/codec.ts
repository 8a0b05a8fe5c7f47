import {
  columnsOf,
  declaredColumns,
  ExactNumber,
  type Fields,
  fieldsFrom,
  getField,
  type RecordBuilder,
  recordBuilder,
  type Value,
} from '@millrace/values';

/*
 * Plain JSON would round exact numbers, forget the order of columns and repeat every name. Here a
 * list or an object is an array whose first item says which: `LIST`, the number of a shape that the
 * codec remembers, or the names themselves. An exact number and a missing column are small objects.
 */
type Packed = null | boolean | number | string | { digits?: string } | Packed[];

const LIST = -1;
const MISSING = {};
/** Data whose keys are ids has no end of shapes, so only this much is spent on them. */
const MOST_SHAPE_BYTES = 2 * 1024 * 1024;
const BYTES_PER_NAME = 250;

/** The shapes that start with some names. */
interface ShapeTree {
  number?: number;
  readonly longer: Map<string, ShapeTree>;
}

/** Turns values into one line of text and back, with nothing lost. */
export class Codec {
  readonly #shapes: ShapeTree = { longer: new Map() };
  readonly #builders: RecordBuilder[] = [];
  #shapeBytes = 0;
  /** The columns that each shape's number stands for. */
  readonly shapes: (readonly string[])[] = [];

  /** With the `shapes` of another, it reads that one's text. */
  constructor(shapes: readonly (readonly string[])[] = []) {
    for (const columns of shapes) this.#addShape(columns);
  }

  encode(value: Value): string {
    return JSON.stringify(this.#pack(value));
  }

  decode(text: string): Value {
    return this.#unpack(JSON.parse(text)) ?? null;
  }

  /** What `decode` would give for its text: the same value, tied to no page of a file. */
  copy(value: Value): Value {
    if (typeof value === 'string') return detached(value);
    return typeof value === 'number' ? value || 0 : this.decode(this.encode(value));
  }

  #pack(value: Value | undefined): Packed {
    if (value === undefined) return MISSING;
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof ExactNumber) return { digits: value.toString() };
    if (!Array.isArray(value)) return this.#packFields(value);
    const packed: Packed[] = [LIST];
    for (const item of value) packed.push(this.#pack(item));
    return packed;
  }

  #packFields(record: Fields): Packed {
    const columns = columnsOf(record);
    const values = declaredColumns(record)
      ? columns.map((name) => getField(record, name))
      : Object.values(record);
    const packed: Packed[] = [this.#shapeOf(columns) ?? [...columns]];
    for (const value of values) packed.push(this.#pack(value));
    return packed;
  }

  #shapeOf(columns: readonly string[]): number | undefined {
    let tree = this.#shapes;
    for (const name of columns) {
      let longer = tree.longer.get(name);
      if (!longer) {
        if (this.#shapeBytes > MOST_SHAPE_BYTES) return undefined;
        this.#shapeBytes += BYTES_PER_NAME + name.length;
        longer = { longer: new Map() };
        tree.longer.set(name, longer);
      }
      tree = longer;
    }
    if (tree.number === undefined && this.#shapeBytes <= MOST_SHAPE_BYTES) {
      this.#shapeBytes += BYTES_PER_NAME * columns.length;
      tree.number = this.#addShape(columns);
    }
    return tree.number;
  }

  #addShape(columns: readonly string[]): number {
    this.shapes.push(columns);
    return this.#builders.push(recordBuilder(columns)) - 1;
  }

  #unpack(packed: Packed | undefined): Value | undefined {
    if (typeof packed !== 'object' || packed === null) return packed;
    if (!Array.isArray(packed)) {
      return packed.digits === undefined ? undefined : new ExactNumber(packed.digits);
    }
    const shape = packed[0];
    if (shape === LIST) {
      const items: Value[] = [];
      for (let at = 1; at < packed.length; at++) items.push(this.#unpack(packed[at]) ?? null);
      return items;
    }
    const values: (Value | undefined)[] = [];
    for (let at = 1; at < packed.length; at++) values.push(this.#unpack(packed[at]));
    if (Array.isArray(shape)) return fieldsFrom(shape.map((name, at) => [`${name}`, values[at]]));
    return this.#builders[Number(shape)]?.(values);
  }
}

/** A copy to keep. Text that was cut from a page of a file would keep the whole page in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** The heap holds values at several times the size of their text. */
export const HEAP_PER_BYTE = 3;
