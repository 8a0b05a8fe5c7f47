import type { ServerResponse } from 'node:http';
import { ApiError } from './api-error.ts';

/** Aborted if the caller goes away before it has its reply. */
export function hangUpOf(response: ServerResponse): AbortSignal {
  const hangUp = new AbortController();
  const abort = () => {
    if (!response.writableEnded) hangUp.abort(new ApiError(400, 'The caller has gone away.'));
  };
  if (response.closed) abort();
  else response.once('close', abort);
  return hangUp.signal;
}
