import { FatalError, FieldError, isBlank, messageOf, type Value } from '@millrace/kit';
import { isBlankOrEmptyList, lackOf } from '../blank.ts';
import { itemsOf } from '../split.ts';
import { type Conventions, type Converter, loadConverter } from './converter.ts';
import type { FieldRule } from './rules.ts';

/** Applies one rule. A `*` rule serves many fields, so each call names its own. */
export class FieldConformer {
  readonly #isList: boolean;
  readonly #isTyped: boolean;
  readonly #default: Value | undefined;

  private constructor(
    pattern: string,
    private readonly rule: FieldRule,
    private readonly convert: Converter,
    private readonly onCut: () => void,
  ) {
    this.#isList = rule.multiple === true || rule.split !== undefined;
    this.#isTyped = rule.type !== undefined || rule.maxLength !== undefined;
    try {
      this.#default = this.read(pattern, rule.default);
    } catch (error) {
      throw new FatalError(`A default does not fit its rule. ${messageOf(error)}`);
    }
  }

  static async load(pattern: string, rule: FieldRule, block: Conventions, onCut: () => void) {
    return new FieldConformer(pattern, rule, await loadConverter(rule, block), onCut);
  }

  /** Splits and types a cell. An absent one stays absent. */
  read(field: string, cell: Value | undefined): Value | undefined {
    if (cell === undefined) return undefined;
    if (!this.#isList) return this.#isTyped ? this.#readItem(field, cell) : cell;
    const items = itemsOf(cell, this.rule.split).map((item) => this.#readItem(field, item));
    return this.rule.keepEmpty ? items : items.filter((item) => item !== null);
  }

  /** Gives the default in place of a value that was read as nothing, and holds to `required`. */
  complete(field: string, value: Value | undefined): Value | undefined {
    const { required } = this.rule;
    if ((!required && this.#default === undefined) || !isBlankOrEmptyList(value)) return value;
    if (!required || !isBlankOrEmptyList(this.#default)) return this.#default;
    throw new FieldError(field, undefined, `is required, but ${lackOf(value)}.`);
  }

  #readItem(field: string, item: Value): Value {
    if (isBlank(item)) return null;
    let typed: Value;
    try {
      typed = this.convert(item);
    } catch (error) {
      throw error instanceof FieldError ? new FieldError(field, item, error.reason) : error;
    }
    return typeof typed === 'string' ? this.#withinLength(field, typed) : typed;
  }

  /** Characters are code points, as in a database's `varchar`. */
  #withinLength(field: string, text: string): string | null {
    const { maxLength, cut } = this.rule;
    if (maxLength === undefined || text.length <= maxLength) return text;
    // A character takes at most two units, so a huge text need not be taken apart.
    const start = [...text.slice(0, 2 * maxLength)].slice(0, maxLength).join('');
    if (start === text) return text;
    if (!cut) throw new FieldError(field, text, `is longer than ${maxLength} characters.`);
    this.onCut();
    return isBlank(start) ? null : start;
  }
}
