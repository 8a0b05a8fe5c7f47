import type { RequestHandler } from 'express';
import helmet from 'helmet';

export function securityHeaders(isHttps: boolean): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      // Helmet's own policy allows styles from any https host, and upgrades plain HTTP.
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // The editor and the dialogs add style sheets as they run.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // The host's subdomains are not ours to decide for.
    strictTransportSecurity: isHttps && { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
}

export const noStore: RequestHandler = (_request, response, next) => {
  response.set('cache-control', 'no-store');
  next();
};
