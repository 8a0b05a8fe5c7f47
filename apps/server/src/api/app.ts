import { WrongCall } from '@millrace/host';
import { messageOf } from '@millrace/kit';
import express, { type Express } from 'express';
import { isHttps } from '../access/site.ts';
import type { Services } from '../services.ts';
import { ApiError } from './api-error.ts';
import { canvas } from './canvas.ts';
import { noStore, securityHeaders } from './headers.ts';
import { withOpenApi } from './openapi.ts';
import { answerErrors } from './replies.ts';
import { logRequests } from './request-log.ts';
import type { Route } from './route.ts';
import { serveRoute } from './serve-route.ts';

export function createApp({ access, log, settings }: Services, routes: readonly Route[]): Express {
  const app = express();
  app.disable('etag');
  app.enable('case sensitive routing');
  trustProxies(app, settings.environment.MILLRACE_TRUST_PROXY);

  app.use(logRequests(log), securityHeaders(isHttps(settings)), noStore);
  for (const route of withOpenApi(routes, settings.version)) {
    app[route.method](route.path, serveRoute(route, access));
  }
  app.use(canvas(settings));
  app.use(({ method, path }) => {
    throw new ApiError(404, `There is no route ${method} ${path}.`);
  });
  app.use(answerErrors(log));
  return app;
}

/** Only from these is `x-forwarded-for` taken as the caller's address. */
function trustProxies(app: Express, proxies: string | undefined): void {
  if (!proxies) return;
  try {
    app.set('trust proxy', proxies);
  } catch (error) {
    throw new WrongCall(
      `MILLRACE_TRUST_PROXY must list addresses or subnets, such as 10.0.0.0/8: ${messageOf(error)}.`,
    );
  }
}
