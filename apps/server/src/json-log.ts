import pino, { type Logger } from 'pino';

/** JSON lines on standard output. A reader that lags must not hold up requests. */
export function jsonLog(level: string): Logger {
  const output = pino.destination({ sync: false, maxLength: 16 * 2 ** 20 });
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, formatters, base: null, timestamp: pino.stdTimeFunctions.isoTime }, output);
}
