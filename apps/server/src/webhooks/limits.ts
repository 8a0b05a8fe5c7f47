import { type Environment, WrongCall } from '@millrace/host';

export const MEGABYTE = 1024 * 1024;

/** A field costs far more than its few bytes, so their number has a limit of its own. */
export const MOST_FORM_FIELDS = 10_000;

/** The limits that hold for all of a server's webhooks together. */
export function readLimits(environment: Environment) {
  function positive(name: string, usual: number): number {
    const value = Number(environment[name] || usual);
    if (value > 0 && Number.isFinite(value)) return value;
    throw new WrongCall(`${name} must be a number above 0, not "${environment[name]}".`);
  }
  return {
    bufferBytes: positive('MILLRACE_WEBHOOK_BUFFER_MEGABYTES', 128) * MEGABYTE,
    refusalDays: positive('MILLRACE_REFUSAL_DAYS', 30),
  };
}
