import { createContext, Script } from 'node:vm';
import { z } from '@millrace/kit';

/** The longest that checking what a caller wrote may hold the thread that answers requests. */
export const CHECK_SECONDS = 5;

export const OUT_OF_TIME = Symbol('out of time');

const timeoutSchema = z.object({ code: z.literal('ERR_SCRIPT_EXECUTION_TIMEOUT') });
const callWork = new Script('work()');
let context: Record<string, unknown> | undefined;

/**
 * Stops synchronous work that takes too long, which only a script's timeout can do. Its `finally`
 * clauses do not run then, so it must change nothing that outlasts it.
 */
export function withinTime<T>(milliseconds: number, work: () => T): T | typeof OUT_OF_TIME {
  if (milliseconds <= 0) return OUT_OF_TIME;
  context ??= createContext();
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: Math.ceil(milliseconds) });
  } catch (error) {
    if (timeoutSchema.safeParse(error).success) return OUT_OF_TIME;
    throw error;
  } finally {
    context.work = undefined;
  }
}
