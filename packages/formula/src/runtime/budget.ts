import { FatalError } from '@millrace/values';

/** The longest list that a formula may build, which is JSONata's own limit for one range. */
export const LONGEST_LIST = 10_000_000;
/** Ranges inside ranges would fill the memory long before the time is up. */
const RANGE_ITEMS = 3 * LONGEST_LIST;
const WORK_BETWEEN_CHECKS = 1000;

/** What one evaluation of one formula may still spend. */
export class Budget {
  #workUntilCheck = WORK_BETWEEN_CHECKS;
  #rangeItems = 0;
  #deadline: number | undefined;

  constructor(private readonly seconds: number) {}

  /** Counts steps of work. Few formulas do enough of them for the clock to be read at all. */
  spend(work: number): void {
    this.#workUntilCheck -= work;
    if (this.#workUntilCheck > 0) return;
    this.#workUntilCheck = WORK_BETWEEN_CHECKS;
    this.millisecondsLeft();
  }

  /** `share` is of the work after which the clock must be read. */
  spendShare(share: number): void {
    this.spend(Math.ceil(share * WORK_BETWEEN_CHECKS));
  }

  /** Throws if there are none. */
  millisecondsLeft(): number {
    const now = performance.now();
    this.#deadline ??= now + this.seconds * 1000;
    if (now >= this.#deadline) throw this.overdue();
    return Math.ceil(this.#deadline - now);
  }

  overdue(): FatalError {
    return new FatalError(
      `The formula was still running after ${this.seconds} s. The flow's "limits.formulaSeconds" raises the limit.`,
    );
  }

  spendOnRange(items: number): void {
    this.spend(items);
    this.#rangeItems += items;
    if (this.#rangeItems > RANGE_ITEMS) throw tooLarge();
  }

  spendOnList(length: number): void {
    this.spend(length);
    if (length > LONGEST_LIST) throw tooLarge();
  }
}

export function tooLarge(): FatalError {
  return new FatalError(
    'The formula builds lists of more than ten million items, so it was stopped without waiting for "limits.formulaSeconds".',
  );
}
