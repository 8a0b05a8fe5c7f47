import { type Environment, WrongCall } from '@millrace/host';

export interface RetentionLimits {
  days: number;
  megabytes: number;
}

export function retentionLimits(environment: Environment): RetentionLimits {
  function amount(name: string, usual: number, most: number): number {
    const text = environment[name]?.trim();
    if (!text) return usual;
    const number = /^\d+(\.\d+)?$/.test(text) ? Number(text) : 0;
    if (number > 0 && number <= most) return number;
    throw new WrongCall(`${name} must be a number above 0 and at most ${most}, but is "${text}".`);
  }
  return {
    days: amount('MILLRACE_HISTORY_DAYS', 30, 36_500),
    megabytes: amount('MILLRACE_HISTORY_MEGABYTES', 2048, 100_000_000),
  };
}
