import type { XmlName } from './namespaces.ts';

export type ElementName = Pick<XmlName, 'name' | 'local'>;

/** Names an element, alone or after its nearest parents: `order`, `orders/order`, `/feed/entry`. */
export class ElementPath {
  readonly #steps: string[];
  readonly #isFromRoot: boolean;
  /** Dots part the steps of a path into JSON, but may also be in an element's own name. */
  readonly #dottedSteps: string[];

  constructor(readonly text: string) {
    this.#steps = text.split('/').filter((step) => step !== '');
    this.#isFromRoot = /^\/(?!\/)/.test(text);
    this.#dottedSteps = this.#steps.flatMap((step) => step.split('.'));
  }

  /** `open` runs from the root to the element. */
  matches(open: readonly ElementName[]): boolean {
    return this.#ends(open, this.#steps) || this.#ends(open, this.#dottedSteps);
  }

  /** The element is the one that would hold a match. */
  matchesParent(open: readonly ElementName[]): boolean {
    return [this.#steps, this.#dottedSteps].some((steps) => this.#ends(open, steps.slice(0, -1)));
  }

  #ends(open: readonly ElementName[], steps: readonly string[]): boolean {
    const start = open.length - steps.length;
    if (steps.length === 0 || start < 0 || (this.#isFromRoot && start > 0)) return false;
    return steps.every((step, at) => {
      const element = open[start + at];
      return element?.local === step || element?.name === step;
    });
  }
}
