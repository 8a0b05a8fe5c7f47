import { DataError } from '@millrace/values';

export class FormulaSyntaxError extends Error {
  override name = 'FormulaSyntaxError';

  constructor(
    message: string,
    /** Counted from 1, in the whole text of the setting. */
    readonly position: number,
    /** JSONata's code for the mistake, such as `S0203`. */
    readonly code?: string,
    /** Where the text sits inside a nested template. */
    readonly path: readonly (string | number)[] = [],
  ) {
    super(message);
  }
}

/** A formula failed on one record. */
export class FormulaError extends DataError {
  override name = 'FormulaError';

  constructor(
    message: string,
    /** JSONata's code for the failure, such as `T2001`. */
    readonly code?: string,
    /** Where in the formula JSONata was, counted from 1, if it says. */
    readonly position?: number,
  ) {
    super(message);
  }
}
