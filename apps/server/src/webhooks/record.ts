import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { WebhookTrigger } from '@millrace/flow';
import { type FieldReader, type Fields, fieldReader, keyOf } from '@millrace/kit';
import { type Credentials, SECRET_HEADER, SECRET_PARAMETER } from './auth.ts';
import type { Body } from './body.ts';
import { SIGNATURE_SCHEMES } from './signatures.ts';

const SECRET_HEADERS = new Set([
  'authorization',
  'proxy-authorization',
  'cookie',
  SECRET_HEADER,
  ...Object.values(SIGNATURE_SCHEMES).map((scheme) => scheme.header),
  // Senders add these beside the signature that is checked.
  'x-hub-signature',
  'svix-signature',
]);

const LONGEST_EVENT_ID = 200;

/** The starting record, as JSON and without credentials, and the id of its event. */
export function recordOf(
  body: Body,
  credentials: Credentials,
  method: string,
  readEventId: FieldReader,
): { record: string; eventId: string | undefined } {
  const hasSecretInUrl = Object.hasOwn(credentials.query, SECRET_PARAMETER);
  const headers = withoutSecrets(credentials.headers, hasSecretInUrl);
  const query = hasSecretInUrl ? withoutSecretParameter(credentials.query) : credentials.query;
  const queryJson = Object.keys(query).length === 0 ? '{}' : JSON.stringify(query);
  return {
    record: `{"body":${body.json},"headers":${JSON.stringify(headers)},"query":${queryJson},"method":"${method}"}`,
    eventId: storable(keyOf(readEventId({ body: body.value, headers, query }))),
  };
}

export function eventIdReader({ eventId, auth }: WebhookTrigger): FieldReader {
  if (eventId) return eventId.read;
  const readKey = fieldReader('headers.idempotency-key');
  if (auth === 'secret' || auth === 'none') return readKey;
  const readSchemeId = fieldReader(SIGNATURE_SCHEMES[auth].eventId);
  return (record) => readSchemeId(record) ?? readKey(record);
}

function withoutSecrets(headers: IncomingHttpHeaders, hasSecretInUrl: boolean): Fields {
  const kept: Fields = {};
  for (const name in headers) {
    const value = headers[name];
    if (value === undefined || SECRET_HEADERS.has(name)) continue;
    // A proxy may repeat the whole URL in a header such as X-Original-URI.
    if (hasSecretInUrl && value.includes(`${SECRET_PARAMETER}=`)) continue;
    kept[name] = value;
  }
  return kept;
}

function withoutSecretParameter({ [SECRET_PARAMETER]: _secret, ...query }: Fields): Fields {
  return query;
}

/** An id is part of an index, and PostgreSQL's text cannot hold a NUL. */
function storable(id: string | undefined): string | undefined {
  if (!id) return undefined;
  if (id.length <= LONGEST_EVENT_ID && !id.includes('\0')) return id;
  return `sha256:${createHash('sha256').update(id).digest('hex')}`;
}
