import { cutShort, DataError, ExactNumber, FatalError, isFields } from '@millrace/values';
import { FormulaError } from './errors.ts';
import { KEY_MARK } from './library/functions.ts';
import { tooLarge } from './runtime/budget.ts';

const LONGEST_QUOTE = 80;
const LONGEST_REASON = 400;

/** JSONata's codes for an operand or an argument of the wrong type. */
const WRONG_TYPE = /^(?:T041[012]|T200[12348]|D1002)$/;

/** Turns whatever an evaluation threw into an error that quotes the formula. */
export function failureOf(thrown: unknown, source: string): Error {
  const quote = `(formula: ${cutShort(source.trim().replace(/\s+/g, ' '), LONGEST_QUOTE)})`;
  const fatal = fatalIn(thrown);
  if (fatal) return new FatalError(`${fatal.message} ${quote}`);
  const { message, code, value, position } = isFields(thrown) ? thrown : {};
  const reason = cutShort(String(message ?? thrown).replaceAll(KEY_MARK, ''), LONGEST_REASON);
  if (typeof code !== 'string') return new FormulaError(`${reason} ${quote}`);
  const hint = WRONG_TYPE.test(code) ? exactNumberHint(value) : '';
  const place = typeof position === 'number' ? position : undefined;
  return new FormulaError(`${reason}${hint} ${quote}`, code, place);
}

/** Compiled code throws these in their final words. For anything else, the library is asked. */
export function isWorded(thrown: unknown): boolean {
  return thrown instanceof DataError || thrown instanceof FatalError;
}

function fatalIn(thrown: unknown): FatalError | undefined {
  if (thrown instanceof FatalError) return thrown;
  if (!isFields(thrown)) return undefined;
  if (thrown.code === 'D2015') return tooLarge();
  if (thrown.code === 'D1011') {
    return new FatalError(
      'Stack overflow: the formula\'s calls nest too deeply, so it was stopped without waiting for "limits.formulaSeconds". Look for a function that calls itself without end.',
    );
  }
  // `$eval` wraps the failure of its text.
  return fatalIn(thrown.error);
}

function exactNumberHint(value: unknown): string {
  const exact = [value].flat().find((item) => item instanceof ExactNumber);
  if (!exact) return '';
  return `. ${exact} has too many digits to be used here without rounding: $number() rounds it, and $string() gives its digits`;
}
