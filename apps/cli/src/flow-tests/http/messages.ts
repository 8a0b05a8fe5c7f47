/* Requests and replies, between their bytes and the form in which a test writes them. */

import { isUtf8 } from 'node:buffer';
import type { OutgoingHttpHeaders } from 'node:http';
import querystring from 'node:querystring';
import { parseInOrder } from '@millrace/flow';
import {
  asList,
  entriesOf,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  isSame,
  keysOf,
  stringifyJson,
  textOf,
  type Value,
} from '@millrace/kit';
import type { RawReply } from '@millrace/kit/http';
import { seenAs } from '../patterns.ts';
import type { WrittenReply, WrittenRequest } from '../schema.ts';

export interface Request {
  method: string;
  /** Without its query. */
  url: string;
  query: Fields;
  headers: Fields;
  /** JSON and forms are parsed. Absent if there is none, or it is not text. */
  body?: Value | undefined;
}

const FORM_TYPE = 'application/x-www-form-urlencoded';

export function isFormType(contentType: string): boolean {
  return contentType.toLowerCase().startsWith(FORM_TYPE);
}

export function requestFrom(
  method: string,
  url: URL,
  headers: OutgoingHttpHeaders,
  bytes: Buffer,
): Request {
  const text = bytes.length > 0 && isUtf8(bytes) ? bytes.toString() : undefined;
  const isForm = isFormType(String(headers['content-type']));
  return {
    method,
    url: url.origin + url.pathname,
    query: parametersIn(url.search.slice(1)),
    headers: fieldsFrom(Object.entries(headers).map(([name, value]) => [name, String(value)])),
    body: text === undefined ? text : isForm ? parametersIn(text) : jsonOrText(text),
  };
}

function parametersIn(text: string): Fields {
  return fieldsFrom(Object.entries(querystring.parse(text, '&', '=', { maxKeys: 0 })));
}

export function jsonOrText(text: string): Value {
  try {
    return /^\s*[[{]/.test(text) ? parseInOrder(text) : text;
  } catch {
    return text;
  }
}

/** What was written, in the form of a request that was sent. */
export function patternOf({
  method,
  url,
  query = {},
  headers = {},
  body,
}: WrittenRequest): Request {
  const address = new URL(url);
  const lowered = entriesOf(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  return {
    method: method.toUpperCase(),
    url: address.origin + address.pathname,
    query: asTexts([...entriesOf(parametersIn(address.search.slice(1))), ...entriesOf(query)]),
    headers: asTexts(lowered),
    body,
  };
}

function asTexts(entries: Iterable<readonly [string, Value]>): Fields {
  return fieldsFrom([...entries].map(([name, value]) => [name, asText(value)]));
}

function asText(value: Value): Value {
  if (!Array.isArray(value)) return value === null ? null : textOf(value);
  return value.length === 1 ? textOf(value[0]) : value.map(textOf);
}

/** As a test writes it, without the parts that are empty. */
export function requestValue({ method, url, query, headers, body }: Request): Fields {
  const filled = (part: Fields) => (keysOf(part).length > 0 ? part : undefined);
  const parts = { method, url, query: filled(query), headers: filled(headers), body };
  return fieldsFrom(Object.entries(parts));
}

/** Like `seenAs`. In a query or in headers, a pattern's `null` asks that the name be absent. */
export function requestSeenAs(pattern: Request, sent: Request): Request {
  const named = (written: Fields, actual: Fields) =>
    fieldsFrom(
      entriesOf(written).map(([name, wanted]) => {
        const value = getField(actual, name);
        return [name, value === undefined ? null : seenAs(wanted, value, 'partial')];
      }),
    );
  const url = seenAs(querystring.unescape(pattern.url), querystring.unescape(sent.url), 'whole');
  return {
    method: sent.method,
    url: url === querystring.unescape(pattern.url) ? pattern.url : sent.url,
    query: named(pattern.query, sent.query),
    headers: named(pattern.headers, sent.headers),
    body:
      pattern.body === undefined ? undefined : seenAs(pattern.body, sent.body ?? null, 'partial'),
  };
}

export function requestFits(pattern: Request, sent: Request): boolean {
  if (pattern.method !== sent.method) return false;
  return isSame(requestValue(pattern), requestValue(requestSeenAs(pattern, sent)));
}

export function nameOf({ method, url, query }: Request): string {
  const parameters = entriesOf(query).flatMap(([name, value]) =>
    asList(value).map((item) => `${name}=${textOf(item)}`),
  );
  return `${method} ${url}${parameters.length > 0 ? '?' : ''}${parameters.join('&')}`;
}

/** OAuth 2 names the kind of grant in the form; some services take it in the query. */
export function asksForToken({ query, body }: Request): boolean {
  return 'grant_type' in query || (isFields(body) && 'grant_type' in body);
}

export function rawReplyOf({ status, headers, body, base64 }: WrittenReply): RawReply {
  const isJson = body !== undefined && typeof body !== 'string';
  const text = isJson ? stringifyJson(body) : body;
  const usualType = isJson ? 'application/json' : 'text/plain; charset=utf-8';
  const lowered = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  return {
    status,
    headers: {
      ...(text !== undefined && { 'content-type': usualType }),
      ...Object.fromEntries(lowered),
    },
    bytes: text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text),
  };
}
