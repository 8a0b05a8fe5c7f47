import { unescape as percentDecode } from 'node:querystring';
import { type Expression, type Scope, Template } from '@millrace/formula';
import { DataError, textOf, type Value } from '@millrace/values';
import type { HttpRequest } from './messages.ts';
import { withParameters } from './query.ts';
import { renderBody } from './request-body.ts';
import type { RequestSettings } from './settings.ts';
import { renderUrl } from './url-template.ts';

/** The request that these settings ask for on behalf of one record. */
export async function renderRequest(
  settings: RequestSettings,
  record: Value,
  scope: Scope,
  baseUrl?: string,
): Promise<Omit<HttpRequest, 'isRepeatable'>> {
  const address = await renderUrl(settings.url, record, scope, baseUrl);
  const headers = takeUserInfo(address);
  const query = await renderNamed('query parameter', settings.query, record, scope);
  for (const [name, value] of await renderNamed('header', settings.headers, record, scope)) {
    headers[name.toLowerCase()] = headerText(name, value);
  }
  const body =
    settings.body &&
    (await renderBody(settings.body, record, scope, {
      format: settings.bodyFormat,
      contentType: headers['content-type'] ?? '',
    }));
  // The encoder's own header names the boundary between the parts.
  if (body?.format === 'multipart') delete headers['content-type'];
  return { method: settings.method, url: withParameters(address, query), headers, body };
}

/** Moves `user:password@` out of the URL, to be guarded like any other header. */
function takeUserInfo(url: URL): Record<string, string> {
  if (url.username === '' && url.password === '') return {};
  const userInfo = Buffer.from(percentDecode(`${url.username}:${url.password}`));
  url.username = '';
  url.password = '';
  return { authorization: `Basic ${userInfo.toString('base64')}` };
}

export function headerText(name: string, value: Value): string {
  const text = Array.isArray(value) ? value.map(textOf).join(', ') : textOf(value);
  if (!/[^\t\x20-\x7e\xa0-\xff]/.test(text)) return text;
  throw new DataError(
    `The header "${name}" holds a line break or another character that a header cannot carry.`,
  );
}

async function renderNamed(
  kind: string,
  templates: ReadonlyMap<string, Expression> | undefined,
  record: Value,
  scope: Scope,
): Promise<Map<string, Value>> {
  const values = new Map<string, Value>();
  for (const [name, template] of templates ?? []) {
    const value = await renderOrOmit(template, record, scope);
    // Left out, a filter with a misspelt field would ask for everything.
    if (value === undefined || (Array.isArray(value) && value.includes(null))) {
      throw new DataError(
        `A value for the ${kind} "${name}" is missing, so no request was sent. To leave it out, make it null.`,
      );
    }
    if (value !== null) values.set(name, value);
  }
  return values;
}

/** Null where the whole value is to be left out, and `undefined` where a part of it is missing. */
async function renderOrOmit(
  template: Expression,
  record: Value,
  scope: Scope,
): Promise<Value | undefined> {
  if (!(template instanceof Template) || template.parts.length === 1) {
    const value = await template.evaluate(record, scope);
    return value === undefined && lacksOptionalVariable(template, scope) ? null : value;
  }
  let isOmitted = false;
  let isMissing = false;
  const text = await template.render(record, scope, (value, formula) => {
    if (value === undefined && !lacksOptionalVariable(formula, scope)) isMissing = true;
    else if (value === undefined || value === null) isOmitted = true;
    return textOf(value);
  });
  if (isMissing) return undefined;
  return isOmitted ? null : text;
}

function lacksOptionalVariable({ uses }: Expression, scope: Scope): boolean {
  return uses.some(({ name, member }) => {
    if (name === 'pointer' || name === 'until') return scope.variable(name) === undefined;
    const mayLack = name === 'input' || name === 'part';
    return mayLack && member !== undefined && scope.member(name, member) === undefined;
  });
}
