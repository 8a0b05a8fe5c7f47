import type { Fields } from '@millrace/kit';

/** A refusal. The caller gets `{ error: message, ...details }`. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details: Fields = {},
  ) {
    super(message);
  }
}
