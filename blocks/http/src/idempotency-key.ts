import { createHash } from 'node:crypto';
import {
  type BlockContext,
  DataError,
  type Scope,
  stringifyJson,
  type Template,
  textOf,
  type Value,
} from '@millrace/kit';
import type { HttpRequest } from '@millrace/kit/http';

/**
 * The same for a record's request through retries and resumes. The request is part of it, as a
 * resume may put another record in this place. It is a UUID, as some APIs take nothing else.
 */
export function derivedKey(
  { attemptId, stateId }: Pick<BlockContext, 'attemptId' | 'stateId'>,
  recordNumber: number,
  { method, url, body }: Pick<HttpRequest, 'method' | 'url' | 'body'>,
): string {
  const parts = [attemptId, stateId, recordNumber, method, url.href, body ? [body.value] : []];
  const hex = createHash('sha256').update(stringifyJson(parts)).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** With a part missing, many records would share a key, and the API would act on only the first. */
export async function writtenKey(template: Template, record: Value, scope: Scope): Promise<string> {
  return template.render(record, scope, (value, formula) => {
    const text = textOf(value);
    if (text !== '') return text;
    throw new DataError(
      `{{ ${formula.source} }} in the idempotency key is missing or empty, so no request was sent.`,
    );
  });
}
