import { existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import express, { type Router } from 'express';
import { checkHost } from '../access/site.ts';
import type { Settings } from '../settings.ts';

/** The one script that may compile code. It has no page, and may not connect to anything. */
const FORMULA_WORKER = /^\/assets\/evaluate\.worker-[\w-]+\.js$/;
const FORMULA_WORKER_POLICY = "default-src 'none'; script-src 'self' 'unsafe-eval'";

/** The canvas's files hold no data: its scripts ask the API, and go to sign-in when that says 401. */
export function canvas(settings: Settings): Router {
  const { canvas: folder } = settings;
  const router = express.Router({ caseSensitive: true });
  router.use((request, _response, next) => {
    checkHost(request, settings);
    next();
  });

  router.get(/^\/assets\/[\w.-]+$/, (request, response, next) => {
    const { path } = request;
    if (!existsSync(join(folder, path))) return next();
    const isCompressed = request.acceptsEncodings('gzip') && existsSync(join(folder, `${path}.gz`));
    if (isCompressed) response.set('content-encoding', 'gzip');
    if (FORMULA_WORKER.test(path)) response.set('content-security-policy', FORMULA_WORKER_POLICY);
    // Its name has a hash of its content.
    response.set('cache-control', 'public, max-age=31536000, immutable');
    response.vary('accept-encoding').type(extname(path));
    response.sendFile(isCompressed ? `${path}.gz` : path, { root: folder });
  });

  router.get('/icon.svg', (_request, response) => response.sendFile('icon.svg', { root: folder }));
  router.get(/^\/(?!api\/|assets\/)/, (_request, response) =>
    response.sendFile('index.html', { root: folder }),
  );
  return router;
}
