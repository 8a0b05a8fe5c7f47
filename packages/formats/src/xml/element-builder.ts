import { type Fields, getField, setField, type Value } from '@millrace/values';
import type { XmlElement } from './namespaces.ts';

const SCHEMA_INSTANCE = 'http://www.w3.org/2001/XMLSchema-instance';
const TEXT_KEY = '#text';
const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;

interface OpenElement {
  key: string;
  fields: Fields | undefined;
  /** Where its text begins among the pieces. */
  firstPiece: number;
  hasChildren: boolean;
  /** It has more than white space of its own. */
  hasText: boolean;
  cdata: string | undefined;
  isNil: boolean;
}

/** Makes a value of one element and all that it holds. */
export class ElementBuilder {
  readonly #namespace: string;
  readonly #open: OpenElement[] = [];
  readonly #pieces: string[] = [];

  constructor(root: XmlElement) {
    this.#namespace = root.uri;
    this.open(root);
  }

  open(tag: XmlElement): void {
    const element: OpenElement = {
      key: tag.uri === this.#namespace ? tag.local : tag.name,
      fields: undefined,
      firstPiece: this.#pieces.length,
      hasChildren: false,
      hasText: false,
      cdata: undefined,
      isNil: false,
    };
    for (const attribute of tag.attributes) {
      if (attribute.uri === SCHEMA_INSTANCE && attribute.local === 'nil') {
        element.isNil = attribute.value === 'true' || attribute.value === '1';
      } else {
        element.fields ??= {};
        element.fields[`@${attribute.name}`] = attribute.value;
      }
    }
    this.#open.push(element);
  }

  text(text: string): void {
    this.#pieces.push(text);
    const element = this.#open.at(-1);
    if (element) element.hasText ||= !isWhiteSpace(text);
  }

  cdata(text: string): void {
    this.#pieces.push(text);
    const element = this.#open.at(-1);
    if (element) element.cdata = (element.cdata ?? '') + text;
  }

  /** Gives the value once the outermost element has closed. */
  close(isList: boolean): Value | undefined {
    const element = this.#open.pop();
    if (!element) return undefined;
    const value = this.#valueOf(element);
    const parent = this.#open.at(-1);
    if (!parent) return value;

    parent.hasChildren = true;
    parent.fields ??= {};
    const earlier = getField(parent.fields, element.key);
    if (earlier === undefined) setField(parent.fields, element.key, isList ? [value] : value);
    else if (Array.isArray(earlier)) earlier.push(value);
    else setField(parent.fields, element.key, [earlier, value]);
    return undefined;
  }

  #valueOf(element: OpenElement): Value {
    const { fields, hasText, cdata, isNil } = element;
    if (!fields) return isNil ? null : this.#textOf(element);
    if (hasText || cdata !== undefined) fields[TEXT_KEY] = this.#textOf(element);
    return fields;
  }

  /** Text that has elements in it, as in `a <b>bold</b> word`, keeps their words in place. */
  #textOf({ firstPiece, hasText, cdata }: OpenElement): string {
    // The white space around a CDATA section is layout.
    if (cdata !== undefined && !hasText) return cdata;
    const pieces = this.#pieces;
    if (pieces.length === firstPiece + 1) return pieces[firstPiece] ?? '';
    return pieces.slice(firstPiece).join('');
  }
}

/** Most text is short or starts with a word, so a loop is quicker than a regular expression. */
function isWhiteSpace(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit !== SPACE && unit !== LINE_FEED && unit !== TAB && unit !== RETURN) return false;
  }
  return true;
}
