import type { RequestHandler } from 'express';
import type { Logger } from 'pino';

/** One line for each API request. Queries, headers and bodies may hold secrets, so it has none. */
export function logRequests(log: Logger): RequestHandler {
  return (request, response, next) => {
    const { method, path, ip: address } = request;
    if (!path.startsWith('/api/')) return next();
    const start = performance.now();
    response.once('close', () => {
      const milliseconds = Math.round((performance.now() - start) * 10) / 10;
      const outcome = response.headersSent ? { status: response.statusCode } : { abandoned: true };
      const caller: unknown = response.locals.callerName;
      const level = response.locals.isFrequent && response.statusCode < 400 ? 'debug' : 'info';
      log[level]({ method, path, ...outcome, milliseconds, caller, address }, 'request');
    });
    next();
  };
}
