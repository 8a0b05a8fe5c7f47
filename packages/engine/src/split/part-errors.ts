/* An error as JSON, with as much of its kind as decides what a run does about it. */
import {
  DataError,
  FatalError,
  FieldError,
  type Fields,
  messageOf,
  SignInError,
  setting,
  type Value,
  z,
} from '@millrace/kit';
import { AccountError, ReadPaused } from '@millrace/kit/http-errors';
import type { Redact } from '../redact.ts';

const packedError = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('signIn'), connection: z.string(), message: z.string() }),
  z.object({
    kind: z.literal('field'),
    field: z.string(),
    value: setting.literal().optional(),
    reason: z.string(),
  }),
  z.object({ kind: z.enum(['paused', 'account', 'fatal', 'data', 'other']), message: z.string() }),
]);

export function packError(error: unknown, redact: Redact): Fields {
  const message = redact(messageOf(error));
  if (error instanceof SignInError) {
    return { kind: 'signIn', connection: error.connection, message };
  }
  if (error instanceof FieldError) {
    const { field, value, reason } = error;
    return { kind: 'field', field, ...(value !== undefined && { value }), reason: redact(reason) };
  }
  if (error instanceof ReadPaused) return { kind: 'paused', message };
  if (error instanceof AccountError) return { kind: 'account', message };
  if (error instanceof FatalError) return { kind: 'fatal', message };
  return { kind: error instanceof DataError ? 'data' : 'other', message };
}

export function unpackError(packed: Value): Error {
  const error = packedError.parse(packed);
  switch (error.kind) {
    case 'signIn':
      return new SignInError(error.connection, error.message);
    case 'field':
      return new FieldError(error.field, error.value, error.reason);
    case 'paused':
      return new ReadPaused({ message: error.message });
    case 'account':
      return new AccountError({ message: error.message });
    case 'fatal':
      return new FatalError(error.message);
    case 'data':
      return new DataError(error.message);
    case 'other':
      return new Error(error.message);
  }
}
