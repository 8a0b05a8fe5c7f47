import type { Request, RequestHandler } from 'express';
import type { Access } from '../access/access.ts';
import type { AuditDetails } from '../access/audit-log.ts';
import { authorize } from './authorize.ts';
import { jsonBodyReader } from './json-body.ts';
import { sendJson } from './replies.ts';
import type { Route } from './route.ts';
import { validate } from './validate.ts';

const readBody = jsonBodyReader(10 * 1024);
const readStrangersBody = jsonBodyReader(16);

export function serveRoute(route: Route, access: Access): RequestHandler {
  const read = route.role === 'public' ? readStrangersBody : readBody;

  return async (request, response) => {
    // A socket that has closed no longer knows it.
    const address = request.ip ?? '';
    const params = paramsOf(request);
    const caller = await access.identify(request);
    response.locals.callerName = caller.role && caller.name;
    response.locals.isFrequent = route.isFrequent;
    authorize(caller, route.role, params.flow);

    const query = route.query && validate(route.query, { ...request.query }, 'query');
    const body = route.body && validate(route.body, await read(request, response), 'body');
    const details: AuditDetails = {};
    const audit = (more: AuditDetails) => void Object.assign(details, more);
    const reply = await route.handle({ caller, params, query, body, request, response, audit });

    if (route.audit) {
      const { path } = request;
      const { audit: action, isFrequent } = route;
      await access.audit({ actor: caller.name, action, path, details, address, isFrequent });
    }
    if (response.headersSent) return;
    if (route.reply) sendJson(response, route.status ?? 200, reply);
    else response.status(route.status ?? 204).end();
  };
}

/** Express gives a wildcard as a list of segments. */
function paramsOf({ params }: Request): Record<string, string> {
  return Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name, [value].flat().join('/')]),
  );
}
